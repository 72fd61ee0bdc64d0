/** The slice of Apache Thrift that encodes hive-driver's messages. */
declare module 'thrift' {
  export interface MessageReader {
    readMessageBegin(): { fname: string; mtype: number; rseqid: number };
    skip(type: number): void;
  }
  const thrift: {
    TFramedTransport: new (buffer: Buffer) => object;
    TBufferedTransport: new (buffer: undefined, onFlush: (message: Buffer) => void) => object;
    TBinaryProtocol: new (transport: object) => MessageReader;
    Thrift: { Type: { STRUCT: number } };
  };
  export default thrift;
}
