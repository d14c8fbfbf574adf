/** Such as `2026-03-07`, where this device is. */
export function today(): string {
  return new Date().toLocaleDateString('sv')
}
