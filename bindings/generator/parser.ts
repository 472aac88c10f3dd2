// Parses the subset of C that the API's headers use. Any other construct is an error.

import type { Api, Member, Signature, Type, Value } from "./api.ts";
import { TokenStream } from "./tokens.ts";

type Annotations = Omit<Value, "type">;

const annotationReaders: Record<string, (names: string[]) => Annotations> = {
  URTO_IN: () => ({ direction: "in" }),
  URTO_OUT: () => ({ direction: "out" }),
  URTO_INOUT: () => ({ direction: "inout" }),
  URTO_CONTEXT: () => ({ isContext: true, isNullable: true }),
  URTO_OWNED: () => ({ ownership: "owned" }),
  URTO_BORROWED: () => ({ ownership: "borrowed" }),
  URTO_NULLABLE: () => ({ isNullable: true }),
  URTO_STRING: () => ({ isString: true }),
  URTO_ARRAY: ([count]) => ({ count }),
  URTO_LIST: ([capacity, count]) => ({ capacity, count }),
  URTO_KINDS: (kinds) => ({ kinds }),
  URTO_OPTIONAL: ([flag]) => ({ flag }),
  URTO_FOUND: () => ({ isFoundFlag: true }),
};

const scalarNames = "char double size_t uint8_t int32_t uint32_t int64_t uint64_t".split(" ");

export class Parser {
  readonly api: Api = {
    aliases: [],
    enums: [],
    handles: [],
    structs: [],
    callbacks: [],
    functions: [],
  };
  readonly #typeKinds = new Map<string, Type["kind"]>([
    ["void", "void"],
    ...scalarNames.map((name) => [name, "scalar"] as const),
  ]);
  #tokens = new TokenStream("", "");

  /** Adds a header's declarations to `api`. The headers that it includes must be parsed first. */
  parseHeader(path: string, source: string): void {
    const tokens = new TokenStream(path, source);
    this.#tokens = tokens;
    while (tokens.peek() !== "") {
      const doc = tokens.getLeadingDoc();
      if (tokens.accept("URTO_C_BEGIN") || tokens.accept("URTO_C_END")) continue;
      if (tokens.accept("URTO_API")) {
        this.#parseFunction(doc);
      } else {
        tokens.expect("typedef");
        if (tokens.accept("struct")) this.#parseStruct(doc);
        else this.#parseTypedef(doc);
      }
    }
  }

  #parseValue(): Value {
    const tokens = this.#tokens;
    const annotations: Annotations = {};
    while (tokens.peek().startsWith("URTO_")) {
      const macro = tokens.readWord();
      const read = annotationReaders[macro] ?? tokens.throwError(`unknown annotation ${macro}`);
      const names = tokens.accept("(") ? tokens.readList(() => tokens.readWord()) : [];
      if (names.length > 0) tokens.expect(")");
      Object.assign(annotations, read(names));
    }
    const isConst = tokens.accept("const");
    const name = tokens.readWord();
    const kind = this.#typeKinds.get(name) ?? tokens.throwError(`unknown type ${name}`);
    let pointerDepth = 0;
    for (; tokens.accept("*"); pointerDepth++) tokens.accept("const");
    const type = { name, kind, ...(isConst && { isConst }) };
    return { type: pointerDepth > 0 ? { ...type, pointerDepth } : type, ...annotations };
  }

  #parseSignature(name: string, doc: string | undefined, returns: Value): Signature {
    const tokens = this.#tokens;
    tokens.expect("(");
    const isEmpty = tokens.peek(1) === ")" && tokens.accept("void");
    const parseParameter = (): Member => {
      const value = this.#parseValue();
      return { name: tokens.readWord(), ...value };
    };
    const parameters = isEmpty ? [] : tokens.readList(parseParameter);
    tokens.expect(")", ";");
    const takesCallback = parameters.some(({ type }) => type.kind === "callback") || undefined;
    return { name, doc, takesCallback, returns, parameters };
  }

  #parseFunction(doc: string | undefined): void {
    const isDefaults = this.#tokens.accept("URTO_DEFAULTS");
    const returns = this.#parseValue();
    const name = this.#tokens.readWord();
    if (isDefaults) {
      const struct =
        this.api.structs.find((candidate) => candidate.name === returns.type.name) ??
        this.#tokens.throwError(`${name} must return a struct, got ${returns.type.name}`);
      struct.defaults = name;
    }
    this.api.functions.push(this.#parseSignature(name, doc, returns));
  }

  /** Parses one declaration, such as `double x, y;`. Its fields share its doc comment. */
  #parseFields(): Member[] {
    const tokens = this.#tokens;
    const leadingDoc = tokens.getLeadingDoc();
    const value = this.#parseValue();
    const fields = tokens.readList((): Member => {
      const name = tokens.readWord();
      if (!tokens.accept("[")) return { name, ...value };
      const fixedLength = Number(tokens.readWord());
      tokens.expect("]");
      return { name, ...value, type: { ...value.type, fixedLength } };
    });
    if (value.type.pointerDepth && fields.length > 1)
      tokens.throwError(`the pointer ${fields[0]?.name} must have a declaration of its own`);
    tokens.expect(";");
    return fields.map((field) => ({ ...field, doc: leadingDoc ?? tokens.getTrailingDoc() }));
  }

  #parseStruct(doc: string | undefined): void {
    const name = this.#tokens.readWord();
    if (this.#tokens.accept("{")) {
      const fields: Member[] = [];
      while (!this.#tokens.accept("}")) fields.push(...this.#parseFields());
      this.#typeKinds.set(name, "struct");
      this.api.structs.push({ name, doc, defaults: undefined, fields });
    } else {
      this.#typeKinds.set(name, "handle");
      this.api.handles.push({ name, doc });
    }
    this.#tokens.expect(name, ";");
  }

  /** An enumeration is an integer typedef followed by an anonymous `enum`. */
  #parseEnum(name: string, doc: string | undefined, underlyingType: string): void {
    const tokens = this.#tokens;
    const constants = [];
    tokens.expect("{");
    for (let value = 0; !tokens.accept("}"); value++) {
      const leadingDoc = tokens.getLeadingDoc();
      const constant = tokens.readWord();
      if (tokens.peek() !== "}") tokens.expect(",");
      constants.push({ name: constant, value, doc: leadingDoc ?? tokens.getTrailingDoc() });
    }
    tokens.expect(";");
    this.#typeKinds.set(name, "enum");
    this.api.enums.push({ name, doc, underlyingType, constants });
  }

  #parseTypedef(doc: string | undefined): void {
    const tokens = this.#tokens;
    const value = this.#parseValue();
    if (tokens.accept("(")) {
      tokens.expect("*");
      const name = tokens.readWord();
      tokens.expect(")");
      this.#typeKinds.set(name, "callback");
      this.api.callbacks.push(this.#parseSignature(name, doc, value));
      return;
    }
    const name = tokens.readWord();
    if (value.type.pointerDepth) tokens.throwError(`the typedef ${name} must not be a pointer`);
    tokens.expect(";");
    if (tokens.accept("enum")) {
      this.#parseEnum(name, doc, value.type.name);
    } else if (value.type.kind === "void") {
      this.#typeKinds.set(name, "handle");
      this.api.handles.push({ name, doc, isUntyped: true, kinds: value.kinds });
    } else {
      this.#typeKinds.set(name, "scalar");
      this.api.aliases.push({ name, doc, underlyingType: value.type.name });
    }
  }
}
