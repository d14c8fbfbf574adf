/** Private keys and password stores, by their usual names. */
const secretNames = [
  /^id_(?:rsa|dsa|ecdsa|ed25519|xmss)(?:[._-].*)?(?<!\.pub|\.md)$/i,
  /._(?:rsa|dsa|ecdsa|ed25519)$/i,
  /^ssh_host_.+_key$/i,
  /\.(?:pem|key|p8|p12|pfx|ppk|jks|keystore)$/i,
  /\.(?:kdbx?|keyx|keychain(?:-db)?|keyring|kwl|psafe3|1pif|1pux|opvault|agilekeychain)$/i,
  /^(?:secring\.(?:gpg|pgp)|private-keys-v1\.d|password-store|_netrc)$/i,
  /^(?:logins\.json|key[34]\.db|Login Data|bitwarden_.*export_.*\.(?:json|csv|zip))$/i,
  /^(?:(?:Chrome|Brave|Microsoft Edge) Passwords|lastpass_export)\.csv$/i,
]

/** Cooklang's own files. */
const sharedDotNames = /^\.shopping-(?:list|checked)$/i

/** Why a file or folder of this name stays on its owner's machine unless they ask for it, if it does. */
export function privateByName(name: string): 'dot' | 'secret' | undefined {
  if (name.startsWith('.')) return sharedDotNames.test(name) ? undefined : 'dot'
  return secretNames.some((pattern) => pattern.test(name)) ? 'secret' : undefined
}

export function hasPrivateName(path: string): boolean {
  return path.split('/').some(privateByName)
}
