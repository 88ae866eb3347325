import fc from "fast-check";
import { expect, test } from "vitest";
import { openCipher } from "../../src/store/db/cipher.js";

const cipher = openCipher("ab".repeat(32));

test("any JSON value comes back as it went in", () => {
  fc.assert(
    fc.property(fc.jsonValue({ stringUnit: "binary" }), (value) => {
      expect(JSON.stringify(cipher.open(cipher.seal(value)))).toBe(JSON.stringify(value));
    }),
  );
  expect(cipher.open(cipher.seal("a\0b\ud800"))).toBe("a\0b\ud800");
});

test("sealed bytes show nothing of the value, not even that two are equal", () => {
  const [first, second] = [cipher.seal("Ada Example"), cipher.seal("Ada Example")];

  expect(Buffer.from(first).includes("Ada")).toBe(false);
  expect(first).not.toEqual(second);
  expect(first.buffer.byteLength).toBe(first.length);
});

test("a value stored in format 1 still opens", () => {
  const stored = Buffer.from(
    "015ed983468de74b079f28fd48db276d9e89a2298b5cacd041157e35c95886420cf012a01d6ed3065b70e5e8b01224f980c79746aeab",
    "hex",
  );

  expect(cipher.open(stored)).toEqual({ born: "1990-01-02" });
});

const MESSAGE = { type: "section", text: { type: "mrkdwn", text: "Olá ✅ ".repeat(100) } };

test("a long value is compressed, and a short one's length says nothing of its content", () => {
  expect(cipher.seal(MESSAGE).length).toBeLessThan(100);
  expect(cipher.open(cipher.seal(MESSAGE))).toEqual(MESSAGE);
  expect(cipher.seal("a".repeat(400)).length).toBe(cipher.seal("abcdefghij".repeat(40)).length);
});

test("a value stored in format 2 still opens, so the dictionary is as it was", () => {
  const stored = Buffer.from(
    "025ed983467b9bafe1cdc7da79588a57a62181e46c73e2c1757c25f593a3c901911511754726f3b2269e513bb72044b846698c25cf560e872dad4577185a1816569e9395",
    "hex",
  );

  expect(cipher.open(stored)).toEqual(MESSAGE);
});

test.each([{ born: "1990-01-02" }, MESSAGE])(
  "changing any byte, or cutting any off, is noticed",
  (value) => {
    const sealed = cipher.seal(value);

    for (let index = 0; index < sealed.length; index++) {
      expect(() => cipher.open(sealed.with(index, sealed[index]! ^ 1))).toThrow(/altered|another/);
      expect(() => cipher.open(sealed.subarray(0, index))).toThrow("cut short");
    }
  },
);

test("another key is told apart from damage", () => {
  expect(() => openCipher("cd".repeat(32)).open(cipher.seal(1))).toThrow("another secret key");
});

test("a key of the wrong length is refused instead of padded", () => {
  expect(() => openCipher("abcd")).toThrow("64 hex digits");
});
