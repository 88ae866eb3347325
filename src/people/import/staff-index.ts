import { fold } from "../../travel/text.js";
import type { Layout } from "./columns/columns.js";
import { spokenName } from "./columns/details.js";
import { rankOf } from "./columns/fields.js";
import type { StaffRow } from "./staff.js";
import { cellOf, isBlank, type Column } from "./columns/table.js";
import { commonNameOf, idKey, readEmail, readEmails } from "./columns/values.js";

type Index = Map<string, StaffRow[]>;

/** Finds the people that a cell can mean. Each index is built when it is first needed. */
export class StaffIndex {
  readonly #indexes = new Map<string, Index>();

  constructor(
    readonly staff: StaffRow[],
    readonly layout: Layout,
    readonly columns: Column[],
  ) {}

  /** By email, directory path, id in the `key` column, or name. */
  find(cell: string, key: Column | undefined): StaffRow[] {
    const commonName = commonNameOf(cell);
    if (commonName !== null) return this.#byPath(cell, commonName);
    const email = readEmail(cell);
    if (email !== null) return this.#byEmail(email);

    const byId = key ? this.byId(cell, key) : [];
    if (byId.length > 0) return byId;
    const byName = this.#byName(cell);
    const id = idBesideName(cell);
    // If the name and the id belong to different people, nobody matches.
    if (id === null || !key)
      return byName.length > 0 ? byName : this.#byName(cell.replace(id ?? "", ""));
    const holders = this.byId(id, key);
    return byName.length === 0 ? holders : holders.filter((one) => byName.includes(one));
  }

  byId(id: string, key: Column): StaffRow[] {
    const idsOf = ({ row }: StaffRow): string[] =>
      [cellOf(row, key)].filter((one) => !isBlank(one));
    const alike =
      this.#index(`id ${key.index}`, (one) => idsOf(one).map(idKey)).get(idKey(id)) ?? [];
    if (alike.length < 2) return alike;
    return this.#index(`exact ${key.index}`, idsOf).get(id) ?? alike;
  }

  #byEmail(email: string): StaffRow[] {
    const others = [...this.layout.sign_in, ...this.layout.aliases];
    return (
      this.#index("email", (one) => [one.email ?? ""]).get(email) ??
      this.#index("alias", ({ row }) => others.flatMap((one) => readEmails(cellOf(row, one)))).get(
        email,
      ) ??
      []
    );
  }

  #byPath(path: string, commonName: string): StaffRow[] {
    const pathKey = (text: string): string =>
      text.toLowerCase().replace(/^ldap:\/\/| (?=\w+=)/g, "");
    const isAlike = (cell: string): boolean => cell.includes("=") === path.includes("=");
    const pathColumns = this.layout.manager_key.filter(({ meaning }) => meaning === "path");
    const paths = this.#index(`path ${path.includes("=")}`, ({ row }) =>
      pathColumns.map((column) => pathKey(cellOf(row, column))).filter(isAlike),
    );
    // Where the file gives everyone's path, a namesake in another branch is not a match.
    if (paths.size > 0) return paths.get(pathKey(path)) ?? [];
    const logins = this.layout.manager_key.filter(({ meaning }) => meaning.includes("login"));
    const byLogin = logins.flatMap((column) => this.byId(commonName, column));
    return byLogin.length > 0 ? [...new Set(byLogin)] : this.#byName(commonName);
  }

  #byName(cell: string): StaffRow[] {
    const words = wordsOf(cell);
    const exact = this.#index("name", (one) => this.#namesOf(one).map((name) => name.join(" ")));
    const loose = (name: string[]): string =>
      name
        .filter((word) => word.length > 1)
        .sort()
        .join(" ");
    return (
      exact.get(words.join(" ")) ??
      // Without initials and in any order, but never by a part: "Ada" is not "Ada Sample".
      this.#index("loose name", (one) =>
        this.#namesOf(one)
          .map(loose)
          .filter((name) => name.includes(" ")),
      ).get(loose(words)) ??
      []
    );
  }

  /** Legal, preferred and display names, with and without a middle name. */
  #namesOf({ row, name, legalName }: StaffRow): string[][] {
    const cells = (columns: Column[]): string[] =>
      columns.map((column) => cellOf(row, column)).filter((cell) => cell !== "");
    const { whole, given, middle } = (this.#nameColumns ??= this.#findNameColumns());
    const family = legalName?.familyName ?? cellOf(row, this.layout.family_name[0]);
    const names = [
      name ?? "",
      ...cells(whole),
      ...(family === "" ? [] : cells(given).map((first) => `${first} ${family}`)),
      ...cells(middle).map((second) => `${legalName?.givenName ?? ""} ${second} ${family}`),
    ];
    return [...new Set(names)].map(wordsOf);
  }

  #nameColumns: Record<"whole" | "given" | "middle", Column[]> | undefined;

  #findNameColumns(): Record<"whole" | "given" | "middle", Column[]> {
    const others = this.columns.filter((column) => !this.layout.given_name.includes(column));
    return {
      whole: others.filter(({ meaning }) => rankOf("name", meaning) >= 0),
      given: others.filter(
        ({ meaning }) => rankOf("given_name", meaning) >= 0 || /^(name )?preferred$/.test(meaning),
      ),
      middle: others.filter(({ meaning }) => /^(legal )?middle( name)?$/.test(meaning)),
    };
  }

  #index(name: string, keysOf: (listed: StaffRow) => string[]): Index {
    const built = this.#indexes.get(name);
    if (built) return built;
    const index: Index = new Map();
    for (const listed of this.staff) {
      for (const key of keysOf(listed)) {
        const holders = index.get(key);
        if (!holders && key !== "") index.set(key, [listed]);
        else if (holders && holders.at(-1) !== listed) holders.push(listed);
      }
    }
    this.#indexes.set(name, index);
    return index;
  }
}

/** The id in "Ada Sample (00101)" or "00101 - Ada Sample". */
export function idBesideName(cell: string): string | null {
  const found = /\S ?[([]#?([\w-]*\d[\w-]*)[)\]]$|^([A-Z]*\d+) ?[-:] ?\p{L}| - ([A-Z]*\d+)$/u.exec(
    cell,
  );
  return found?.[1] ?? found?.[2] ?? found?.[3] ?? null;
}

function wordsOf(name: string): string[] {
  return fold(spokenName(name).replaceAll("'", "")).split(" ");
}
