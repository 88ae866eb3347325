-- AlterTable
ALTER TABLE "policy_application" ADD COLUMN     "author" TEXT,
ADD COLUMN     "author_id" TEXT,
ADD COLUMN     "note" TEXT,
ADD COLUMN     "restores" INTEGER;
