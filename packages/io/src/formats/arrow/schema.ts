// An Arrow schema, from its FlatBuffers form. apache-arrow's own reader gives up on a whole file for one type that it lacks.
import {
  ARROW_TYPES,
  type ArrowField,
  type ArrowType,
  type ArrowTypeName,
} from "@gbt/dmatrix/internal";
import { Date as DateType } from "apache-arrow/fb/date";
import { Decimal } from "apache-arrow/fb/decimal";
import { Duration } from "apache-arrow/fb/duration";
import type { Field } from "apache-arrow/fb/field";
import { FixedSizeBinary } from "apache-arrow/fb/fixed-size-binary";
import { FixedSizeList } from "apache-arrow/fb/fixed-size-list";
import { FloatingPoint } from "apache-arrow/fb/floating-point";
import { Int } from "apache-arrow/fb/int";
import { Interval } from "apache-arrow/fb/interval";
import type { Schema } from "apache-arrow/fb/schema";
import { Time } from "apache-arrow/fb/time";
import { Timestamp } from "apache-arrow/fb/timestamp";
import { Union } from "apache-arrow/fb/union";

const DEEPEST = 64;
/** How often, on average, a writer may use one stored string. */
const SHARED_TEXT = 16;

export interface FileField extends ArrowField {
  readonly type: FileType;
}

export interface FileType extends ArrowType {
  readonly children?: readonly FileField[];
  readonly dictionary?: FileType;
  /** Of a dictionary. */
  readonly id?: bigint;
  /** Of a union. */
  readonly dense?: boolean;
}

export interface FileSchema {
  readonly fields: readonly FileField[];
  readonly metadata: ReadonlyMap<string, string>;
  readonly bigEndian: boolean;
}

const intOf = (int: Int | null): Partial<FileType> => ({
  bitWidth: int?.bitWidth() ?? 32,
  isSigned: int?.isSigned() ?? true,
});

const PARAMETERS: Partial<Record<ArrowTypeName, (field: Field) => Partial<FileType>>> = {
  int: (field) => intOf(field.type(new Int())),
  float: (field) => ({ precision: field.type(new FloatingPoint()).precision() }),
  decimal(field) {
    const type: Decimal = field.type(new Decimal());
    return { precision: type.precision(), scale: type.scale(), bitWidth: type.bitWidth() };
  },
  date: (field) => ({ unit: field.type(new DateType()).unit() }),
  time: (field) => ({ unit: field.type(new Time()).unit() }),
  timestamp(field) {
    const type: Timestamp = field.type(new Timestamp());
    return { unit: type.unit(), timezone: type.timezone() };
  },
  duration: (field) => ({ unit: field.type(new Duration()).unit() }),
  interval: (field) => ({ unit: field.type(new Interval()).unit() }),
  fixed_size_binary: (field) => ({ byteWidth: field.type(new FixedSizeBinary()).byteWidth() }),
  fixed_size_list: (field) => ({ listSize: field.type(new FixedSizeList()).listSize() }),
  union: (field) => ({ dense: field.type(new Union()).mode() === 1 }),
};

/** FlatBuffers are read without bounds, and their parts may point to each other, so work is held to their size. */
export function listsWithin(
  bytes: number,
): <Item>(length: number, at: (index: number) => Item | null) => Item[] {
  let left = bytes;
  return <Item>(length: number, at: (index: number) => Item | null) => {
    left -= length;
    if (length < 0 || left < 0) throw new RangeError("a list is longer than its message");
    return Array.from({ length }, (_, index) => at(index) as Item);
  };
}

export function schemaOf(schema: Schema, bytes: number): FileSchema {
  const list = listsWithin(bytes);
  let letters = 0;
  const text = (found: string | null): string => {
    letters += found?.length ?? 0;
    if (letters > SHARED_TEXT * bytes) throw new RangeError("its names are longer than its schema");
    return found ?? "";
  };
  const metadataOf = (owner: Schema | Field): Map<string, string> =>
    new Map(
      list(owner.customMetadataLength(), (index) => owner.customMetadata(index)).map((entry) => [
        text(entry.key()),
        text(entry.value()),
      ]),
    );
  const fieldOf = (field: Field, depth: number): FileField => {
    if (depth > DEEPEST) throw new RangeError(`its types are nested more than ${DEEPEST} deep`);
    const type: FileType = {
      typeId: field.typeType(),
      ...PARAMETERS[ARROW_TYPES[field.typeType()]]?.(field),
      children: list(field.childrenLength(), (index) => field.children(index)).map((child) =>
        fieldOf(child, depth + 1),
      ),
    };
    const encoding = field.dictionary();
    const indices = { typeId: ARROW_TYPES.indexOf("int"), ...intOf(encoding?.indexType() ?? null) };
    return {
      name: text(field.name()),
      type: encoding ? { typeId: -1, dictionary: type, indices, id: encoding.id() } : type,
      metadata: metadataOf(field),
    };
  };
  return {
    fields: list(schema.fieldsLength(), (index) => schema.fields(index)).map((field) =>
      fieldOf(field, 0),
    ),
    metadata: metadataOf(schema),
    bigEndian: schema.endianness() !== 0,
  };
}
