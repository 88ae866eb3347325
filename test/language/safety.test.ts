import { expect, test } from "vitest";
import { readSafetyAnswer } from "../../src/language/safety.js";
import { typedSafetyAnswer, type SafetyScene } from "../../src/people/safety.js";

const JUST_ASKED: SafetyScene = {
  answered: null,
  isInView: true,
  awaitsOther: false,
  repliesToTrip: false,
  isUnread: false,
};

function expectVerdicts(scene: Partial<SafetyScene>, expected: Record<string, string>) {
  for (const [verdict, texts] of Object.entries(expected)) {
    for (const text of texts.split(/\s*\|\s*/)) {
      const taken = typedSafetyAnswer(readSafetyAnswer(text), { ...JUST_ASKED, ...scene });
      expect.soft(taken ?? "other", text).toBe(verdict);
    }
  }
}

test("straight after the question, an answer counts however it is put", () => {
  expectVerdicts(
    {},
    {
      safe: `I'm safe | I’m safe, thanks | yes | Yep! | 👍 | all good | safe | safe and sound | no, I'm fine |
        we're all OK | I don't need help | I'm not hurt | yes I am | estou bem | sim | tudo bem | estou em segurança |
        I'm safe, at the hotel | All good, thanks for asking`,
      help: `no | no, I need help | I'm not safe | not safe | I am not ok | SOS | please help | I'm hurt |
        I'm safe but I need help | não | preciso de ajuda | não estou bem | yes, I need help`,
      ask: `help | I'm safe but my colleague is injured | I'm ok but stuck | I think I'm safe | not sure I'm safe |
        I need help booking a hotel | John needs help | is it safe? | everyone is ok? | yes no`,
      other: "my trips | ORD to SFO on Friday | I'm fine with the 9am flight | thanks",
    },
  );
});

test("while a purchase waits too, only words about themselves count, and a yes is asked about", () => {
  expectVerdicts(
    { awaitsOther: true },
    { safe: "yes, I'm safe | estou bem", help: "I need help", ask: "yes | ok | no | all good" },
  );
  expectVerdicts(
    { awaitsOther: true, isInView: false },
    { safe: "I'm safe", ask: "yes | sim | I'm good | all good", other: "yes, book it | confirm" },
  );
  expectVerdicts({ awaitsOther: true, repliesToTrip: true }, { safe: "I'm safe", other: "yes" });
});

test("once they have answered, a yes is for their trip again, and an OK does not call help off", () => {
  expectVerdicts(
    { answered: "safe", awaitsOther: true, isInView: false },
    { help: "I need help", other: "yes | no | all good | I'm good | help" },
  );
  expectVerdicts(
    { answered: "help" },
    { safe: "I'm safe now | I'm fine", ask: "ok | yes | all good | I'm not hurt" },
  );
  expectVerdicts(
    { answered: "safe", isInView: false, isUnread: true },
    {
      ask: "there is shooting outside | a fire, I can't get out | tem um tiroteio aqui",
      safe: "I'm ok but my hotel is evacuated",
      other: "Bombay | Gunnison | see you Monday | cancel my flight, there was an earthquake",
    },
  );
  expectVerdicts({ answered: "help", isUnread: true }, { help: "room 204, second floor" });
});
