-- AlterTable
ALTER TABLE "trip_transaction" ADD COLUMN     "ledger_account" TEXT,
ADD COLUMN     "policy_version" TEXT,
ADD COLUMN     "status" TEXT NOT NULL DEFAULT '';

-- CreateTable
CREATE TABLE "transaction_answers" (
    "seq" BIGINT NOT NULL,
    "fingerprints" JSONB NOT NULL,
    "purpose" TEXT,
    "answers" TEXT,

    CONSTRAINT "transaction_answers_pkey" PRIMARY KEY ("seq")
);

-- CreateIndex
CREATE INDEX "transaction_answers_purpose_idx" ON "transaction_answers" USING HASH ("purpose");

-- CreateIndex
CREATE INDEX "transaction_answers_answers_idx" ON "transaction_answers" USING HASH ("answers");

-- CreateIndex
CREATE INDEX "trip_transaction_type_idx" ON "trip_transaction"("type");

-- AddForeignKey
ALTER TABLE "transaction_answers" ADD CONSTRAINT "transaction_answers_purpose_fkey" FOREIGN KEY ("purpose") REFERENCES "sealed"("digest") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "transaction_answers" ADD CONSTRAINT "transaction_answers_answers_fkey" FOREIGN KEY ("answers") REFERENCES "sealed"("digest") ON DELETE CASCADE ON UPDATE CASCADE;
