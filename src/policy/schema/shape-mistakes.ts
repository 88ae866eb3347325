// Zod reports a wrong value once for every form that a key may take. This walks the schema beside
// the value instead, follows the form that the writer meant, and says what to change.
import { z } from "zod";
import { closest, Mistake, suggestion, type Path } from "./mistakes.js";

type Schema = z.core.$ZodType;

/** The forms that a value may take, without wrappers and unions. */
function formsOf(schema: Schema): Schema[] {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodLazy) {
    return formsOf(schema.unwrap());
  }
  if (schema instanceof z.ZodPipe) return formsOf(schema.in);
  return schema instanceof z.ZodUnion ? schema.options.flatMap(formsOf) : [schema];
}

const isList = (form: Schema): boolean => form instanceof z.ZodArray || form instanceof z.ZodTuple;
const isKeyed = (form: Schema): boolean =>
  form instanceof z.ZodObject || form instanceof z.ZodRecord;

function expectation(form: Schema): string {
  if (form instanceof z.ZodObject) {
    const keys = Object.keys(form.shape);
    const some = keys
      .slice(0, 3)
      .map((key) => `"${key}:"`)
      .join(", ");
    return keys.length === 1 ? some : `keys such as ${some}`;
  }
  if (form instanceof z.ZodRecord) return `names, each followed by ":"`;
  if (form instanceof z.ZodEnum) return form.options.join(", ");
  if (form instanceof z.ZodLiteral) return String(form.value);
  if (form instanceof z.ZodBoolean) return "true, false";
  if (form instanceof z.ZodNumber) return "a number";
  return isList(form) ? "a list" : "text";
}

function keyMistakes(forms: Schema[], value: object, path: Path): Mistake[] {
  const entries = Object.entries(value);
  const record = forms.find((form) => form instanceof z.ZodRecord);
  if (record) {
    return entries.flatMap(([key, inner]) =>
      z.safeParse(record.keyType, key).success
        ? shapeMistakes(record.valueType, inner, [...path, key])
        : [new Mistake("A name has from 1 to 75 characters.", [...path, key])],
    );
  }
  const shapes = forms.filter((form) => form instanceof z.ZodObject).map((form) => form.shape);
  const meant = shapes.find((each) => entries.some(([key]) => Object.hasOwn(each, key)));
  const fields = new Map<string, Schema>((meant ? [meant] : shapes).flatMap(Object.entries));
  const known = [...fields.keys()];
  const mistakes = entries.flatMap(([key, inner]) => {
    const field = fields.get(key);
    if (field) return shapeMistakes(field, inner, [...path, key]);
    const advice =
      inner === null && closest(key, known) === null
        ? " Inside { } or [ ], put quotes around a value that holds a comma."
        : suggestion(key, known);
    return [new Mistake(`"${key}" is not a key here.${advice}`, [...path, key])];
  });
  if (!meant && mistakes.length > 0) return mistakes;
  const written = entries.map(([key]) => (fields.has(key) ? key : closest(key, known)));
  const missing = [...fields]
    .filter(([key, field]) => !written.includes(key) && !z.safeParse(field, undefined).success)
    .map(([key]) => new Mistake(`"${key}" is missing.`, path));
  return [...mistakes, ...missing];
}

function innerMistakes(forms: Schema[], value: unknown, path: Path): Mistake[] {
  if (Array.isArray(value)) {
    const list = forms.find(isList);
    return value.flatMap((item, index) => {
      const tupleItem = list instanceof z.ZodTuple ? list.def.items[index] : undefined;
      const schema = list instanceof z.ZodArray ? list.element : tupleItem;
      return schema ? shapeMistakes(schema, item, [...path, index]) : [];
    });
  }
  const isMap = typeof value === "object" && value !== null;
  return isMap && forms.some(isKeyed) ? keyMistakes(forms, value, path) : [];
}

function fits(form: Schema, value: unknown): boolean {
  if (form instanceof z.ZodString) return typeof value === "string";
  if (form instanceof z.ZodNumber) return typeof value === "number";
  return isList(form) && Array.isArray(value);
}

export function shapeMistakes(schema: Schema, value: unknown, path: Path = []): Mistake[] {
  if (z.safeParse(schema, value).success) return [];
  const forms = formsOf(schema);
  const inner = innerMistakes(forms, value, path);
  if (inner.length > 0) return inner;

  const key = path.findLast((step) => typeof step === "string");
  const name = key === undefined ? "A policy" : `"${key}"`;
  const fitting = forms.find((form) => fits(form, value));
  const reason = fitting && z.safeParse(fitting, value).error?.issues[0];
  if (reason?.code === "too_small" || reason?.code === "too_big") {
    const bound =
      reason.code === "too_small" ? `at least ${reason.minimum}` : `at most ${reason.maximum}`;
    const unit = Array.isArray(value)
      ? " in its list"
      : typeof value === "string"
        ? " characters"
        : "";
    return [new Mistake(`${name} takes ${bound}${unit}.`, path)];
  }
  if (reason) return [new Mistake(`${name} is not right. ${reason.message}.`, path)];

  const choices = forms.flatMap((form) => (form instanceof z.ZodEnum ? form.options : []));
  if (typeof value === "string" && choices.length > 0) {
    const advice = suggestion(value, choices.map(String));
    return [new Mistake(`${name} cannot be "${value}".${advice}`, path)];
  }
  const expected = [...new Set(forms.map(expectation))].join(", or ");
  const start = value === null ? `${name} is empty. It takes` : `${name} takes`;
  return [new Mistake(`${start} ${expected}.`, path)];
}
