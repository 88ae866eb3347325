-- CreateTable
CREATE TABLE "safety_check" (
    "id" TEXT NOT NULL,
    "asked_by" TEXT NOT NULL,
    "asked_at" TIMESTAMPTZ(3) NOT NULL,
    "round" INTEGER NOT NULL,
    "places" TEXT[],
    "from_day" TEXT NOT NULL,
    "to_day" TEXT NOT NULL,
    "note" BYTEA,

    CONSTRAINT "safety_check_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "safety_answer" (
    "check_id" TEXT NOT NULL,
    "person_id" TEXT NOT NULL,
    "trip_id" TEXT,
    "place" TEXT,
    "asked_at" TIMESTAMPTZ(3) NOT NULL,
    "round" INTEGER NOT NULL,
    "delivery" TEXT NOT NULL,
    "answer" TEXT,
    "answered_at" TIMESTAMPTZ(3),
    "said" BYTEA,
    "untold" INTEGER[] DEFAULT ARRAY[]::INTEGER[],
    "told_at" TIMESTAMPTZ(3),
    "revision" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "safety_answer_pkey" PRIMARY KEY ("check_id","person_id")
);

-- CreateIndex
CREATE INDEX "safety_answer_person_id_asked_at_idx" ON "safety_answer"("person_id", "asked_at");

-- AddForeignKey
ALTER TABLE "safety_answer" ADD CONSTRAINT "safety_answer_check_id_fkey" FOREIGN KEY ("check_id") REFERENCES "safety_check"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- CreateIndex
CREATE INDEX "order_fact_traveller_id_ends_on_idx" ON "order_fact"("traveller_id", "ends_on");

-- Who is where looks back a year for journeys that end somewhere other than where they began.
CREATE INDEX "order_fact_one_way_idx" ON "order_fact"("ends_on")
  WHERE ("detail" #>> '{slices,0,airports,0}') <> ("detail" #>> '{slices,-1,airports,-1}');
