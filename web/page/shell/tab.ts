// What belongs to one tab, and outlasts a reload or a look at another view. Storage may be blocked
// or full, and none of this is worth a message.

const values = new Map<string, string>();

export function tabValue(name: string): string {
  try {
    return values.get(name) ?? sessionStorage.getItem(`kilocade.${name}`) ?? "";
  } catch {
    return "";
  }
}

export function setTabValue(name: string, value: string): void {
  values.set(name, value);
  try {
    // If the new value does not fit, the old one must not come back.
    sessionStorage.removeItem(`kilocade.${name}`);
    sessionStorage.setItem(`kilocade.${name}`, value);
  } catch {
    // After a reload, the tab then opens as a new one would.
  }
}
