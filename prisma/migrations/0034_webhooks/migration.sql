-- CreateTable
CREATE TABLE "webhook_event" (
    "id" TEXT NOT NULL,
    "seq" BIGSERIAL NOT NULL,
    "type" TEXT NOT NULL,
    "trip_id" TEXT,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "data" JSON NOT NULL,
    "due_at" TIMESTAMPTZ(3),
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "resent_after" INTEGER NOT NULL DEFAULT 0,
    "tried_at" TIMESTAMPTZ(3),
    "failure" TEXT,

    CONSTRAINT "webhook_event_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "webhook_event_due_at_idx" ON "webhook_event"("due_at");

-- CreateIndex
CREATE INDEX "webhook_event_seq_idx" ON "webhook_event"("seq");
