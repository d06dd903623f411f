// The messages of onnx.proto that an export needs. The numbers are its fields'.
import { BinaryWriter, WireType } from "@bufbuild/protobuf/wire";

const DATA_TYPES = { float: 1, int64: 7, string: 8, bool: 9, double: 11 };
export type DataType = keyof typeof DATA_TYPES;

export interface Tensor {
  readonly type: DataType;
  readonly shape: readonly number[];
  readonly values: readonly (number | string | boolean)[];
}

export type Attribute =
  | { readonly float: number }
  | { readonly int: number }
  | { readonly string: string }
  | { readonly tensor: Tensor }
  | { readonly floats: readonly number[] }
  | { readonly ints: readonly number[] }
  | { readonly strings: readonly string[] };

export interface Node {
  readonly operator: string;
  readonly inputs: readonly string[];
  readonly output: string;
  /** Of an operator with a second output, which nothing reads. */
  readonly unused?: string;
  readonly attributes: Readonly<Record<string, Attribute>>;
}

/** An input or an output, of shape [N, width]. */
export interface Port {
  readonly name: string;
  readonly type: DataType;
  readonly width: number;
  readonly description?: string;
}

export interface OnnxModel {
  readonly inputs: readonly Port[];
  readonly outputs: readonly Port[];
  readonly constants: ReadonlyMap<string, Tensor>;
  readonly nodes: readonly Node[];
  readonly metadata: Readonly<Record<string, string>>;
}

const IR_VERSION = 8;
const ML_DOMAIN = "ai.onnx.ml";
const OPSETS = { "": 17, [ML_DOMAIN]: 3 };
const ML_OPERATORS = ["LabelEncoder", "TreeEnsembleRegressor"];

class Message {
  readonly #writer = new BinaryWriter();

  int(field: number, value: number): this {
    this.#writer.tag(field, WireType.Varint).int64(value);
    return this;
  }

  float(field: number, value: number): this {
    this.#writer.tag(field, WireType.Bit32).float(value);
    return this;
  }

  /** Packed. None may be negative. */
  ints(field: number, values: readonly number[]): this {
    this.#writer.tag(field, WireType.LengthDelimited).fork();
    for (const value of values) {
      if (value < 2 ** 32) this.#writer.uint32(value);
      else this.#writer.int64(value);
    }
    this.#writer.join();
    return this;
  }

  bytes(field: number, { buffer, byteOffset, byteLength }: ArrayBufferView): this {
    const bytes = new Uint8Array(buffer, byteOffset, byteLength);
    this.#writer.tag(field, WireType.LengthDelimited).bytes(bytes);
    return this;
  }

  text(field: number, value: string | undefined): this {
    if (value !== undefined) this.#writer.tag(field, WireType.LengthDelimited).string(value);
    return this;
  }

  texts(field: number, values: readonly string[]): this {
    for (const value of values) this.text(field, value);
    return this;
  }

  messages(field: number, ...messages: Message[]): this {
    return this.each(field, messages, (message) => message);
  }

  each<Item>(field: number, items: Iterable<Item>, write: (item: Item) => Message): this {
    for (const item of items) this.bytes(field, write(item).finish());
    return this;
  }

  finish(): Uint8Array<ArrayBuffer> {
    return this.#writer.finish();
  }
}

function tensor({ type, shape, values }: Tensor, name?: string): Message {
  const message = new Message().ints(1, shape).int(2, DATA_TYPES[type]).text(8, name);
  if (type === "string") return message.texts(6, values as string[]);
  const numbers = values as number[];
  if (type === "int64") return message.bytes(9, BigInt64Array.from(numbers, BigInt));
  const Values = { float: Float32Array, double: Float64Array, bool: Uint8Array }[type];
  return message.bytes(9, new Values(numbers));
}

function attribute([name, value]: [string, Attribute]): Message {
  const ofType = (type: number): Message => new Message().text(1, name).int(20, type);
  if ("float" in value) return ofType(1).float(2, value.float);
  if ("int" in value) return ofType(2).int(3, value.int);
  if ("string" in value) return ofType(3).text(4, value.string);
  if ("tensor" in value) return ofType(4).messages(5, tensor(value.tensor));
  if ("floats" in value) return ofType(6).bytes(7, new Float32Array(value.floats));
  if ("ints" in value) return ofType(7).ints(8, value.ints);
  return ofType(8).texts(9, value.strings);
}

function node({ operator, inputs, output, unused, attributes }: Node): Message {
  return new Message()
    .texts(1, inputs)
    .text(2, output)
    .text(2, unused)
    .text(4, operator)
    .each(5, Object.entries(attributes), attribute)
    .text(7, ML_OPERATORS.includes(operator) ? ML_DOMAIN : undefined);
}

function port({ name, type, width, description }: Port): Message {
  const shape = new Message().messages(1, new Message().text(2, "N"), new Message().int(1, width));
  const tensorType = new Message().int(1, DATA_TYPES[type]).messages(2, shape);
  return new Message()
    .text(1, name)
    .messages(2, new Message().messages(1, tensorType))
    .text(3, description);
}

/** The attribute that tells `Cast` its type. */
export function castTo(type: DataType): Node["attributes"] {
  return { to: { int: DATA_TYPES[type] } };
}

export function encodeModel(model: OnnxModel): Uint8Array<ArrayBuffer> {
  const graph = new Message()
    .each(1, model.nodes, node)
    .text(2, "gbt")
    .each(5, model.constants, ([name, value]) => tensor(value, name))
    .each(11, model.inputs, port)
    .each(12, model.outputs, port);
  return new Message()
    .int(1, IR_VERSION)
    .text(2, "gbt")
    .messages(7, graph)
    .each(8, Object.entries(OPSETS), ([domain, version]) =>
      new Message().text(1, domain).int(2, version),
    )
    .each(14, Object.entries(model.metadata), ([key, value]) =>
      new Message().text(1, key).text(2, value),
    )
    .finish();
}
