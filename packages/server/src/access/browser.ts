// Each list has the more particular first: Edge also says that it is Chrome, and Android that it is Linux.
const browsers = { Edge: /Edg\w*\//, Firefox: /Firefox|FxiOS/, Chrome: /Chrome|CriOS/, Safari: /Safari/ }
const systems = {
  iPhone: /iPhone/,
  iPad: /iPad/,
  Android: /Android/,
  Windows: /Windows/,
  Mac: /Macintosh/,
  ChromeOS: /CrOS/,
  Linux: /Linux/,
}

/** Enough of a User-Agent for people to tell their own devices apart, such as "Firefox on Android". */
export function browserOf(userAgent = ''): string | undefined {
  const names = [browsers, systems].map((known) => Object.entries(known).find(([, sign]) => sign.test(userAgent))?.[0])
  return names.filter(Boolean).join(' on ') || undefined
}
