const focusable = '[role=tree], [role=grid], button:enabled:not([tabindex="-1"]), input:enabled, [tabindex="0"]';

/** Moves the focus between the sidebar, the editor, the dock and the inspector. */
export function focusNextRegion(): void {
  const regions = [...document.querySelectorAll<HTMLElement>('[data-region]:not([hidden])')];
  const next = regions[(regions.findIndex((region) => region.contains(document.activeElement)) + 1) % regions.length];
  const main = next?.querySelector<HTMLElement>('[role=tree], [role=grid][tabindex="0"]');
  (main ?? next?.querySelector<HTMLElement>(focusable))?.focus();
}
