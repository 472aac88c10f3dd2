// Checks that the annotations are complete and consistent.

import type { Api, Member, Value } from "./api.ts";

function* findValueErrors(api: Api, value: Value, siblings: Member[]): Generator<string> {
  const { type } = value;
  if (type.name === "char" && !value.isString) yield "needs URTO_STRING";
  if (type.fixedLength && !value.count) yield "needs URTO_ARRAY";
  for (const [reference, expectedType, expectedDepth] of [
    [value.count, "size_t", value.capacity ? 1 : 0],
    [value.capacity, "size_t", 0],
    [value.flag, "urto_bool", 0],
  ] as const) {
    const actual = siblings.find(({ name }) => name === reference)?.type;
    const isValid = actual?.name === expectedType && (actual.pointerDepth ?? 0) === expectedDepth;
    if (reference && !isValid)
      yield `refers to ${reference}, which must be a ${expectedType}${"*".repeat(expectedDepth)}`;
  }
  for (const kind of value.kinds ?? []) {
    if (!api.handles.some(({ name }) => name === kind)) yield `has the unknown handle kind ${kind}`;
  }
}

function* findParameterErrors(api: Api, parameter: Member): Generator<string> {
  const { type, direction, ownership, isContext, kinds } = parameter;
  if (!type.pointerDepth || isContext) return;
  if (!direction) yield "needs URTO_IN, URTO_OUT, URTO_INOUT or URTO_CONTEXT";
  else if (type.isConst && direction !== "in") yield "is const, so must be URTO_IN";
  if (direction === "out" && type.pointerDepth > 1) yield* findOwnershipErrors(parameter);
  const handle = api.handles.find(({ name }) => name === type.name);
  // urto_destroy, which takes ownership, accepts every kind.
  if (handle?.isUntyped && !(handle.kinds ?? kinds ?? ownership)) yield "needs URTO_KINDS";
}

function* findOwnershipErrors({ type, ownership }: Value): Generator<string> {
  if (type.pointerDepth && !ownership) yield "needs URTO_OWNED or URTO_BORROWED";
}

/** Returns one message for each missing or inconsistent annotation. */
export function findAnnotationErrors(api: Api): string[] {
  const messages: string[] = [];
  const addMessages = (subject: string, ...sources: Iterable<string>[]): void => {
    for (const source of sources) for (const error of source) messages.push(`${subject} ${error}`);
  };
  for (const { name, fields } of api.structs) {
    for (const field of fields) {
      const subject = `${name}: field ${field.name}`;
      addMessages(subject, findOwnershipErrors(field), findValueErrors(api, field, fields));
    }
  }
  for (const { name, returns, parameters } of [...api.callbacks, ...api.functions]) {
    const subject = `${name}: the return value`;
    addMessages(subject, findOwnershipErrors(returns), findValueErrors(api, returns, []));
    for (const parameter of parameters) {
      addMessages(
        `${name}: parameter ${parameter.name}`,
        findParameterErrors(api, parameter),
        findValueErrors(api, parameter, parameters),
      );
    }
  }
  return messages;
}
