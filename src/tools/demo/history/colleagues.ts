// The rest of the demo's company: sample people whose trips fill the console. None has a pane.

export type Colleague = {
  email: string;
  name: string;
  department: string;
  manager: string;
  home: string;
  /** Where their work takes them. */
  visits: string[];
};

function colleague(name: string, department: string, manager: string, places: string): Colleague {
  const [home = "", ...visits] = places.split(" ");
  const emailOf = (whose: string): string =>
    whose && `${whose.toLowerCase().replace(" ", ".")}@example.com`;
  return { email: emailOf(name), name, department, manager: emailOf(manager), home, visits };
}

export const colleagues: Colleague[] = [
  colleague("Grace Whitlock", "Leadership", "", "ORD"),
  colleague("Tomas Brandt", "Sales", "Grace Whitlock", "ORD"),
  colleague("Imani Okafor", "Engineering", "Grace Whitlock", "SFO"),
  colleague("Ravi Menon", "Operations", "Grace Whitlock", "ORD"),
  colleague("Carla Mendes", "Sales", "Tomas Brandt", "ORD JFK SFO JFK MIA"),
  colleague("Jun Takeda", "Engineering", "Imani Okafor", "SFO SEA ORD AUS"),
  colleague("Owen Pritchard", "Sales", "Tomas Brandt", "JFK LHR LHR ORD"),
  colleague("Sofia Lindgren", "Marketing", "Ravi Menon", "ORD SFO JFK YYZ"),
  colleague("Dev Kapoor", "Customer success", "Tomas Brandt", "BOS DEN ORD ATL"),
  colleague("Hana Novak", "Engineering", "Imani Okafor", "SFO ORD SEA"),
  colleague("Mateo Rojas", "Sales", "Tomas Brandt", "MIA GRU JFK MEX"),
  colleague("Farah Aziz", "Operations", "Ravi Menon", "ORD DEN SFO"),
  colleague("Theo Marchetti", "Customer success", "Tomas Brandt", "ORD JFK BOS SFO"),
];

const departments = [...new Set(colleagues.map(({ department }) => department))];

export const colleaguesCsv: string = [
  "email,name,manager,department,cost centre,legal entity,date_of_birth,gender,phone",
  ...colleagues.map(({ email, name, manager, department, home }, index) =>
    [
      email,
      name,
      manager,
      department,
      `CC-${410 + 10 * departments.indexOf(department)}`,
      home === "SFO" ? "Example Labs LLC" : "Example Inc.",
      `${1975 + index}-06-15`,
      index % 2 === 0 ? "female" : "male",
      `+131255501${70 + index}`,
    ].join(),
  ),
].join("\n");
