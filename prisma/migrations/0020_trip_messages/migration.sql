-- CreateTable
CREATE TABLE "trip_message" (
    "account_id" TEXT NOT NULL,
    "message_id" TEXT NOT NULL,
    "trip_id" TEXT NOT NULL,
    "request" TEXT,
    "edited_at" TIMESTAMPTZ(3),

    CONSTRAINT "trip_message_pkey" PRIMARY KEY ("account_id","message_id")
);

-- People can reply to the cards that are already on show.
INSERT INTO "trip_message" ("account_id", "message_id", "trip_id")
SELECT "account_id", coalesce("message" ->> 'ts', "message" ->> 'activityId'), "trip_id"
FROM "card"
WHERE "account_id" IS NOT NULL AND coalesce("message" ->> 'ts', "message" ->> 'activityId') IS NOT NULL
ON CONFLICT DO NOTHING;
