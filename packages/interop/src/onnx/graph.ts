import {
  type Attribute,
  castTo,
  type DataType,
  type Node,
  type OnnxModel,
  type Port,
  type Tensor,
} from "./protobuf.js";

/** A tensor in the graph. */
export interface Value {
  readonly name: string;
  readonly type: DataType;
}

/** Collects nodes in the order in which they can run. All names are distinct, and the first to ask gets the one it wants. */
export class Graph {
  readonly #inputs: Port[] = [];
  readonly #outputs: Port[] = [];
  readonly #constants = new Map<string, Tensor>();
  readonly #nodes: Node[] = [];
  readonly #names = new Set<string>([""]);
  /** Numbers and nodes without lists, so that each is there once. */
  readonly #known = new Map<string, Value>();

  input(port: Port): Value {
    const name = this.#freeName(port.name);
    this.#inputs.push({ ...port, name });
    return { name, type: port.type };
  }

  /** Gives the name that the output has. */
  output(port: Port, value: Value): string {
    const name = this.#freeName(port.name);
    this.#outputs.push({ ...port, name });
    const inputs = [this.cast(value, port.type).name];
    this.#nodes.push({ operator: "Identity", inputs, output: name, attributes: {} });
    return name;
  }

  list(type: DataType, values: Tensor["values"], shape = [values.length]): Value {
    const name = this.#freeName(`constant_${this.#constants.size}`);
    this.#constants.set(name, { type, shape, values });
    return { name, type };
  }

  scalar(type: DataType, value: number): Value {
    return this.#once(`${type} ${value}`, () => this.list(type, [value], []));
  }

  /** `type` is that of the result. */
  node(
    operator: string,
    type: DataType,
    given: readonly Value[],
    attributes: Readonly<Record<string, Attribute>> = {},
  ): Value {
    const inputs = given.map(({ name }) => name);
    const add = (): Value => {
      const output = this.#freeName(`${operator}_${this.#nodes.length}`);
      const unused = operator === "TopK" ? this.#freeName(`${output}_indices`) : undefined;
      this.#nodes.push({ operator, inputs, output, unused, attributes });
      return { name: output, type };
    };
    return Object.values(attributes).every((attribute) => "int" in attribute)
      ? this.#once(JSON.stringify([operator, inputs, attributes]), add)
      : add();
  }

  cast(value: Value, type: DataType): Value {
    return value.type === type ? value : this.node("Cast", type, [value], castTo(type));
  }

  /** Zeros of shape [N, 1]. */
  zeros(): Value {
    return this.#once("zeros", () =>
      this.node("ConstantOfShape", "float", [this.node("Shape", "int64", [this.#inputs[0]])]),
    );
  }

  /** Tensors of N rows, side by side. */
  join(type: DataType, values: readonly Value[]): Value {
    const parts = values.map((value) => this.cast(value, type));
    return parts.length === 1 ? parts[0] : this.node("Concat", type, parts, { axis: { int: 1 } });
  }

  column(value: Value, index: number): Value {
    return this.node("Gather", value.type, [value, this.list("int64", [index])], {
      axis: { int: 1 },
    });
  }

  finish(metadata: OnnxModel["metadata"]): OnnxModel {
    const [inputs, outputs, constants, nodes] = [
      this.#inputs,
      this.#outputs,
      this.#constants,
      this.#nodes,
    ];
    return { inputs, outputs, constants, nodes, metadata };
  }

  #once(key: string, add: () => Value): Value {
    if (!this.#known.has(key)) this.#known.set(key, add());
    return this.#known.get(key) as Value;
  }

  #freeName(wanted: string): string {
    let name = wanted;
    while (this.#names.has(name)) name += "_";
    this.#names.add(name);
    return name;
  }
}
