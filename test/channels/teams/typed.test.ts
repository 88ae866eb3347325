// Quotations and mentions, in each of the shapes that Teams' clients send.
import { describe, expect, test } from "vitest";
import { activitySchema, senderOf, typedIn } from "../../../src/channels/teams/activity.js";

function read(fields: object) {
  const activity = activitySchema.parse({
    type: "message",
    id: "900",
    serviceUrl: "http://127.0.0.1/",
    conversation: { id: "a:ana", conversationType: "personal" },
    from: { id: "29:ana" },
    recipient: { id: "28:bot" },
    ...fields,
  });
  return typedIn(activity, senderOf(activity)!);
}

const quotation = (words: string) =>
  `<blockquote itemscope="" itemtype="http://schema.skype.com/Reply" itemid="17"><strong itemprop="mri" itemid="28:bot">Wayleave</strong><p itemprop="preview">${words}</p></blockquote>`;
const mention = (name: string, id: string) => ({
  type: "mention",
  text: `<at>${name}</at>`,
  mentioned: { id },
});

describe("a reply keeps only its own words, and names the message that it quotes", () => {
  test.each([
    { text: '<quoted messageId="17"/>Boston' },
    { text: 'Boston <quoted messageId="17"></quoted>' },
    { text: "Boston", entities: [{ type: "quotedReply", quotedReply: { messageId: "17" } }] },
    { text: `${quotation("Flying to Denver from where?")}<p>Boston</p>` },
    { text: `${quotation("<blockquote>Austin</blockquote> or Denver")}Boston` },
    {
      text: "Wayleave\r\nFlying to Denver from where?\r\nBoston",
      attachments: [{ contentType: "text/html", content: `${quotation("Denver")}<p>Boston</p>` }],
    },
  ])("$text", (fields) => {
    expect(read(fields)).toMatchObject({ text: "Boston", repliesTo: ["17"], messageId: "900" });
  });

  test("but words that the writer set as a quotation are theirs", () => {
    expect(read({ text: "<blockquote>Boston on Friday</blockquote>" })).toMatchObject({
      text: "Boston on Friday",
      repliesTo: [],
    });
  });
});

test("a name that comes as a mention for each word is one person", () => {
  const { text, mentions } = read({
    text: "<at>Wayleave</at> Austin for <at>Austin</at>&nbsp;<at>Reed</at> <at>Max</at>",
    entities: [
      mention("Wayleave", "28:bot"),
      mention("Austin", "29:austin"),
      mention("Reed", "29:austin"),
      mention("Max", "29:max"),
    ],
  });

  expect(text).toBe("Austin for @Austin Reed @Max");
  expect(mentions).toMatchObject([
    { words: "@Austin Reed", person: { userId: "29:austin" } },
    { words: "@Max", person: { userId: "29:max" } },
  ]);
});
