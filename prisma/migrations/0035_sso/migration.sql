-- AlterTable
ALTER TABLE "console_pass" ADD COLUMN     "groups" TEXT[] DEFAULT ARRAY[]::TEXT[];

-- CreateTable
CREATE TABLE "sso_account" (
    "issuer" TEXT NOT NULL,
    "client_id" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "person_id" TEXT NOT NULL,
    "email" TEXT NOT NULL,

    CONSTRAINT "sso_account_pkey" PRIMARY KEY ("issuer","client_id","subject")
);

-- CreateIndex
CREATE UNIQUE INDEX "sso_account_person_id_issuer_client_id_key" ON "sso_account"("person_id", "issuer", "client_id");
