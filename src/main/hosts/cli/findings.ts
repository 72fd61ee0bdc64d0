import type { Finding } from '#shared/model/finding.ts';

/** A finding as `--json` gives it. */
export interface PlainFinding extends Pick<Finding, 'code' | 'severity'> {
  message: string;
}

export function plainFinding({ code, severity, text }: Finding): PlainFinding {
  return { code, severity, message: text.en };
}

export function findingLine({ severity, message, code }: PlainFinding): string {
  return `${severity}: ${message} [${code}]`;
}

export function warn(findings: Finding[]): void {
  process.stderr.write(findings.map((finding) => `${findingLine(plainFinding(finding))}\n`).join(''));
}
