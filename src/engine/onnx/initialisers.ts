import protobuf from 'protobufjs/minimal.js';

const [MODEL_GRAPH, GRAPH_INITIALISER, TENSOR_TYPE, TENSOR_BYTES] = [7, 5, 2, 9];
const [VARINT, LENGTH_PREFIXED] = [0, 2];
const FLOAT32 = 1;

/** The float32 constants of a model that `Graph` built, in the order in which they were added. */
export function floatConstantsOf(onnx: Uint8Array): Float32Array[] {
  return messagesIn(onnx, MODEL_GRAPH)
    .flatMap((graph) => messagesIn(graph, GRAPH_INITIALISER))
    .filter((tensor) => valuesIn(tensor, TENSOR_TYPE).includes(FLOAT32))
    .flatMap((tensor) => messagesIn(tensor, TENSOR_BYTES))
    .map((bytes) => new Float32Array(new Uint8Array(bytes).buffer));
}

function messagesIn(message: Uint8Array, field: number): Uint8Array[] {
  return valuesIn(message, field).filter((value) => typeof value !== 'number');
}

function valuesIn(message: Uint8Array, field: number): (Uint8Array | number)[] {
  const values: (Uint8Array | number)[] = [];
  for (const reader = protobuf.Reader.create(message); reader.pos < reader.len;) {
    const tag = reader.uint32();
    const wireType = tag & 7;
    if (tag >>> 3 === field && wireType === LENGTH_PREFIXED) values.push(reader.bytes());
    else if (tag >>> 3 === field && wireType === VARINT) values.push(reader.uint32());
    else reader.skipType(wireType);
  }
  return values;
}
