import type { KerberosClient } from 'kerberos';
import { FormworkError, messageOf } from '#shared/errors.ts';
import { m } from '../messages.ts';
import type { HiveSettings } from '../settings.ts';

export interface KerberosContext {
  client: KerberosClient;
  /** The first token for the server, in Base64. */
  token: string;
}

async function loadKerberos(): Promise<typeof import('kerberos')> {
  try {
    return (await import('kerberos')).default;
  } catch (error) {
    throw new FormworkError('kerberos-missing', m.kerberosMissing, messageOf(error).split('\n')[0]);
  }
}

/** Starts a security context from the ticket that `kinit`, or the Windows login, left. */
export async function startKerberos({ principal, target }: HiveSettings): Promise<KerberosContext> {
  const kerberos = await loadKerberos();
  const [name, instance = '_HOST'] = principal.replace(/@.*/, '').split('/');
  const service = [name, instance === '_HOST' ? target.host : instance].join(process.platform === 'win32' ? '/' : '@');
  try {
    const client = await kerberos.initializeClient(service, { mechOID: kerberos.GSS_MECH_OID_KRB5 });
    return { client, token: await client.step('') };
  } catch (error) {
    throw new FormworkError('login-refused', m.noTicket(service), messageOf(error));
  }
}
