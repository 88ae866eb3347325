-- CreateTable
CREATE TABLE "person_edit" (
    "person_id" TEXT NOT NULL,
    "field" TEXT NOT NULL,
    "was" BYTEA NOT NULL,
    "edited_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "person_edit_pkey" PRIMARY KEY ("person_id","field")
);

-- CreateTable
CREATE TABLE "person_look_up" (
    "person_id" TEXT NOT NULL,
    "addresses" TEXT[],
    "causes" TEXT[],
    "looked_up_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "person_look_up_pkey" PRIMARY KEY ("person_id")
);

-- AddForeignKey
ALTER TABLE "person_edit" ADD CONSTRAINT "person_edit_person_id_fkey" FOREIGN KEY ("person_id") REFERENCES "person"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "person_look_up" ADD CONSTRAINT "person_look_up_person_id_fkey" FOREIGN KEY ("person_id") REFERENCES "person"("id") ON DELETE CASCADE ON UPDATE CASCADE;
