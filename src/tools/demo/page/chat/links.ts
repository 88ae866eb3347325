/** The page follows no other kind of link, whatever a payload says. */
export function isWebAddress(url: string): boolean {
  return /^https?:\/\//i.test(url);
}
