// The schema of bindings/api.json. It holds no sizes or offsets, so it is the same for every target.
// Names are those of C. A property that is false or empty is omitted.

export interface Type {
  /** Without qualifiers or pointers. */
  name: string;
  kind: "void" | "scalar" | "enum" | "struct" | "handle" | "callback";
  /** Whether the innermost pointee is const. */
  isConst?: boolean;
  /** 1 for `T*`, 2 for `T**`. */
  pointerDepth?: number;
  /** The length of an array that is stored inside a struct. */
  fixedLength?: number;
}

/** A type with its annotations, which include/urto/c/annotations.h defines. */
export interface Value {
  type: Type;
  direction?: "in" | "out" | "inout";
  ownership?: "owned" | "borrowed";
  isNullable?: boolean;
  isString?: boolean;
  isContext?: boolean;
  /** Of an array: the member that holds its length, or that receives it if there is a `capacity`. */
  count?: string;
  /** Of an output list: the parameter that holds the size of the caller's array. */
  capacity?: string;
  /** The handle types that an untyped handle accepts. */
  kinds?: string[];
  /** The field that must be true for this one to apply. */
  flag?: string;
  /** Whether this is the field that is false when its struct holds no result. */
  isFoundFlag?: boolean;
}

export interface Declaration {
  name: string;
  doc?: string;
}

/** A parameter or a field. */
export interface Member extends Declaration, Value {}

export interface Alias extends Declaration {
  underlyingType: string;
}

export interface Enum extends Alias {
  constants: (Declaration & { value: number })[];
}

export interface Handle extends Declaration {
  /** A typedef of `void`, whose kind is checked at run time. */
  isUntyped?: boolean;
  kinds?: string[];
}

export interface Struct extends Declaration {
  /** The function that returns its default value. */
  defaults?: string;
  fields: Member[];
}

export interface Signature extends Declaration {
  takesCallback?: boolean;
  returns: Value;
  parameters: Member[];
}

/** Each list is in declaration order, so a struct follows those that it contains. */
export interface Api {
  aliases: Alias[];
  enums: Enum[];
  handles: Handle[];
  structs: Struct[];
  callbacks: Signature[];
  functions: Signature[];
}
