// A trip's receipt, as its traveller would get it.
import { HttpError } from "../api/http/errors.js";
import { formatterOf } from "../delivery/accounts.js";
import { receiptFile } from "../delivery/receipts/receipt-file.js";
import { formatterIn } from "../messages/formatter.js";
import { accountsOf } from "../store/people/accounts.js";
import { Download, type ApiRequest } from "./handler.js";
import { tripIn } from "./trips.js";

export async function receipt(request: ApiRequest): Promise<Download> {
  const stored = await tripIn(request);
  const { engine } = request;
  const [account] = await accountsOf(engine.db, stored.snapshot.trip.travellerId);
  const format = account ? await formatterOf(engine, account) : formatterIn("en");
  const file = await receiptFile(engine, stored, format);
  if (!file) throw new HttpError(404, "no_receipt", "No charge is recorded for this trip.");
  await request.audit({ action: "downloaded_receipt", tripId: stored.id });
  return new Download(file.name, [file.bytes]);
}
