-- AlterTable
ALTER TABLE "person" ADD COLUMN     "provisioned" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "scim_user" (
    "id" TEXT NOT NULL,
    "user_name" TEXT NOT NULL,
    "external_id" TEXT,
    "work_emails" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "awaited_manager" TEXT,
    "resource" BYTEA NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "modified_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "scim_user_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "scim_group" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "name_key" TEXT NOT NULL,
    "external_id" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "modified_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "scim_group_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "scim_member" (
    "group_id" TEXT NOT NULL,
    "user_id" TEXT NOT NULL,

    CONSTRAINT "scim_member_pkey" PRIMARY KEY ("group_id","user_id")
);

-- CreateIndex
CREATE UNIQUE INDEX "scim_user_user_name_key" ON "scim_user"("user_name");

-- CreateIndex
CREATE INDEX "scim_user_external_id_idx" ON "scim_user"("external_id");

-- CreateIndex
CREATE INDEX "scim_user_work_emails_idx" ON "scim_user" USING GIN ("work_emails");

-- CreateIndex
CREATE INDEX "scim_user_awaited_manager_idx" ON "scim_user"("awaited_manager");

-- CreateIndex
CREATE INDEX "scim_user_created_at_id_idx" ON "scim_user"("created_at", "id");

-- CreateIndex
CREATE UNIQUE INDEX "scim_group_name_key_key" ON "scim_group"("name_key");

-- CreateIndex
CREATE INDEX "scim_group_external_id_idx" ON "scim_group"("external_id");

-- CreateIndex
CREATE INDEX "scim_member_user_id_idx" ON "scim_member"("user_id");

-- CreateIndex
CREATE INDEX "person_employee_id_idx" ON "person"("employee_id");

-- AddForeignKey
ALTER TABLE "scim_user" ADD CONSTRAINT "scim_user_id_fkey" FOREIGN KEY ("id") REFERENCES "person"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "scim_member" ADD CONSTRAINT "scim_member_group_id_fkey" FOREIGN KEY ("group_id") REFERENCES "scim_group"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "scim_member" ADD CONSTRAINT "scim_member_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "scim_user"("id") ON DELETE CASCADE ON UPDATE CASCADE;
