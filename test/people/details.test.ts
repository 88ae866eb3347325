import { expect, test } from "vitest";
import { readGender, readPhone, splitName } from "../../src/people/import/columns/details.js";

test.each([
  ["+1 (312) 555-0100", undefined, "+13125550100"],
  ["(555) 555-0100 ext. 12", "us", "+15555550100"],
  ["312.555.0100", undefined, "3125550100"],
  ["555-0100", "US", "5550100"],
  ["+44 (0)20 7946 0000", "US", "+442079460000"],
  ["0044 20 7946 0000", undefined, "+442079460000"],
  ["020 7946 0000", "GB", "+442079460000"],
  ["5511955550103", "BR", "+5511955550103"],
  ["3125550100.0", "ZZ", "3125550100"],
  ["12345", "US", null],
  ["5.51196E+12", "BR", null],
  ["1990-03-24", undefined, null],
  ["call me", undefined, null],
])("the phone %s in %s is %s", (text, country, phone) => {
  expect(readPhone(text, country)).toBe(phone);
});

test.each([
  ["F", "female"],
  [" Feminino ", "female"],
  ["M - Male", "male"],
  ["Non-binary", "unspecified"],
  ["X", "unspecified"],
  ["Prefer not to say", null],
  ["1", null],
])("the gender %s is %s", (text, gender) => {
  expect(readGender(text)).toBe(gender);
});

test.each([
  ["Mary Jane O’Example", "Mary Jane", "O'Example"],
  ["Jan van der Sample", "Jan", "van der Sample"],
  ["Ana Maria dos Santos Neta", "Ana Maria", "dos Santos Neta"],
  ["Al Sample", "Al", "Sample"],
  ["Sample Jones, Ada (she/her)", "Ada", "Sample Jones"],
  ["Dr. Ben Specimen, Jr., PhD", "Ben", "Specimen Jr."],
  ["Specimen, Junior", "Junior", "Specimen"],
  ["Rahman, Md", "Md", "Rahman"],
])("%s is %s, of the family %s", (name, givenName, familyName) => {
  expect(splitName(name)).toEqual({ givenName, familyName });
});

test("one word is not a whole name", () => {
  expect(splitName("Ada")).toBeNull();
});
