import { tabs } from '../state/index.ts';
import { placeId, type Place } from './places.ts';

class Activity {
  /** Grows whenever this window may have changed a database or a baseline. */
  revision = $state(0);
  /** SQL for a console to run as soon as it is shown. */
  handedOver = $state.raw<{ id: string; sql: string }>();

  changed(): void {
    this.revision++;
  }

  openConsole(place: Place, sql?: string): void {
    const id = placeId(place);
    this.handedOver = sql === undefined ? undefined : { id, sql };
    tabs.open({ kind: 'console', id }, sql === undefined ? {} : undefined);
  }
}

export const activity = new Activity();
