/** What a statement's rows and our transactions are sorted into. The console's page shares these. */
export const GROUP_NAMES = {
  matched: "Matched",
  possible: "Possible matches",
  differs: "Different",
  no_trip: "No trip",
  not_on_statement: "Not on the statement",
  not_a_purchase: "Not purchases",
  skipped: "Rows left out",
} as const;
