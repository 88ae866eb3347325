// Reads the packages that the place data comes from.
import { readFileSync } from "node:fs";

export const OUTPUT = "src/travel/generated";

export function readPackageFile(file: string): string {
  return readFileSync(`node_modules/${file}`, "utf8");
}

export type GeoName = {
  name: string;
  asciiName: string;
  otherNames: string[];
  latitude: number;
  longitude: number;
  /** A part of a larger town. */
  isDistrict: boolean;
  country: string;
  regionCode: string;
  countyCode: string;
  population: number;
};

export function readGeoNames(): GeoName[] {
  return readPackageFile("cities1000/cities1000.txt")
    .split("\n")
    .map((line) => {
      const cells = line.split("\t");
      const cell = (index: number): string => cells[index] ?? "";
      return {
        name: cell(1),
        asciiName: cell(2),
        otherNames: cell(3).split(","),
        latitude: Number(cell(4)),
        longitude: Number(cell(5)),
        isDistrict: cell(7) === "PPLX",
        country: cell(8),
        regionCode: cell(10),
        countyCode: cell(11),
        population: Number(cell(14)),
      };
    })
    .filter(({ country }) => country !== "");
}
