// A bot cannot attach a file in Teams. It asks for consent with a card, and once the person allows
// it, Teams sends an address in their OneDrive to upload to.
import { z } from "zod";
import type { ChatFile, FileOffer, Reply } from "../../delivery/channel.js";
import { CALL_TIMEOUT_MS, httpFailure, ok, retry } from "../replies.js";
import { defused } from "./text.js";

export type TeamsFileCard = { type: "message"; attachments: [object] };

export const consentSchema = z.object({
  action: z.literal("accept"),
  context: z.object({ action: z.string() }),
  uploadInfo: z.object({
    name: z.string(),
    uploadUrl: z.url(),
    contentUrl: z.string(),
    uniqueId: z.string(),
    fileType: z.string(),
  }),
});
type UploadInfo = z.infer<typeof consentSchema>["uploadInfo"];

const ONEDRIVE = /^https:\/\/[\w-]+\.sharepoint\.com$/u;

export function consentCard(
  { name, bytes }: ChatFile,
  { title, action }: FileOffer,
): TeamsFileCard {
  const content = {
    description: defused(title, 300),
    sizeInBytes: bytes.length,
    acceptContext: { action },
    declineContext: {},
  };
  const contentType = "application/vnd.microsoft.teams.card.file.consent";
  return { type: "message", attachments: [{ contentType, name, content }] };
}

export function fileCard({ name, contentUrl, uniqueId, fileType }: UploadInfo): TeamsFileCard {
  const contentType = "application/vnd.microsoft.teams.card.file.info";
  const content = { uniqueId, fileType };
  return { type: "message", attachments: [{ contentType, name, contentUrl, content }] };
}

/** The address comes from the person's own client, so only OneDrive's or Teams' own is used. */
export async function upload(
  { bytes }: ChatFile,
  { uploadUrl }: UploadInfo,
  serviceUrl: string,
): Promise<Reply<null>> {
  const { origin, hostname } = new URL(uploadUrl);
  if (!ONEDRIVE.test(origin) && hostname !== new URL(serviceUrl).hostname)
    return { kind: "refused", code: "not_onedrive" };
  const response = await fetch(uploadUrl, {
    method: "PUT",
    headers: { "content-range": `bytes 0-${bytes.length - 1}/${bytes.length}` },
    body: new Uint8Array(bytes),
    redirect: "error",
    signal: AbortSignal.timeout(CALL_TIMEOUT_MS),
  }).catch(() => null);
  if (!response) return retry("unreachable");
  await response.body?.cancel();
  return response.ok ? ok(null) : httpFailure(response.status, `http_${response.status}`);
}
