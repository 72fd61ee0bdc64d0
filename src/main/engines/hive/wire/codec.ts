import hive from 'hive-driver';
import thrift, { type MessageReader } from 'thrift';

type Reply = (error: unknown, response: unknown) => void;
type Send = (request: unknown, reply: Reply) => void;
type Receive = (input: unknown, type: number, sequence: number) => void;

const { TCLIService, TCLIService_types: types } = hive.thrift;

const reader = (message: Buffer): MessageReader => new thrift.TBinaryProtocol(new thrift.TFramedTransport(message));

/** One call of hive-driver's generated service: the request's bytes, and the reader of its reply. */
export function encodeCall(method: string, fields: object): { request: Buffer; decode(reply: Buffer): unknown } {
  let request: Buffer = Buffer.alloc(0);
  let outcome: { error: unknown; response: unknown } | undefined;
  const output = new thrift.TBufferedTransport(undefined, (message) => (request = message));
  const service = new TCLIService.Client(output, thrift.TBinaryProtocol);
  (service[method] as Send)(new types[`T${method}Req`](fields), (error, response) => (outcome = { error, response }));
  return {
    request,
    decode(reply) {
      const input = reader(reply);
      const { mtype, rseqid } = input.readMessageBegin();
      (service[`recv_${method}`] as Receive)(input, mtype, rseqid);
      if (!outcome) throw new Error(`The reply does not belong to ${method}`);
      if (outcome.error) throw outcome.error;
      return outcome.response;
    },
  };
}

/** Without SASL nothing gives a message's length, so it is whole when it can be read to its end. */
export function isWholeMessage(bytes: Buffer): boolean {
  try {
    const input = reader(bytes);
    input.readMessageBegin();
    input.skip(thrift.Thrift.Type.STRUCT);
    return true;
  } catch (error) {
    if ((error as Error).name === 'InputBufferUnderrunError') return false;
    throw error;
  }
}
