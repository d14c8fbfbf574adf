// Pure functions only: nothing here opens a socket or looks a name up.
import { expect, test } from 'vitest'
import { allowedPairs, checkAddresses, checkedUrl, isPublicAddress } from '../../src/fetching/addresses.ts'

const none = new Set()

test.each(
  `0.0.0.0 0.1.2.3 127.0.0.1 127.255.0.9 10.0.0.1 172.16.0.1 172.31.255.255 192.168.1.1 169.254.169.254 100.64.0.1
  192.0.0.192 192.0.2.1 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 fe80::1 fe80::1%eth0 fc00::1 fd00:ec2::254
  fec0::1 ff02::1 ::ffff:127.0.0.1 ::ffff:a00:1 ::7f00:1 64:ff9b::a00:1 64:ff9b:1::1 2002:7f00:1:: 2001::1 2001:db8::1
  example.com`.split(/\s+/),
)('%s is not public', (address) => expect(isPublicAddress(address)).toBe(false))

test.each(['1.1.1.1', '172.32.0.1', '100.128.0.1', '2606:4700::1111', '64:ff9b::101:101'])('%s is public', (address) =>
  expect(isPublicAddress(address)).toBe(true),
)

test.each(['2130706433', '0x7f.1', '0177.0.0.1', '127.1', '0', '①②⑦.0.0.1', '[::ffff:169.254.169.254]', '10.0.0.1.'])(
  'the spelling %s hides no private address',
  (host) => expect(() => checkedUrl(`http://${host}/`, none)).toThrow('is not a public address'),
)

test.each(['file:///etc/hosts', 'ftp://example.com/', 'data:text/html,x', 'javascript:1', 'example.com', ''])(
  '"%s" is no web address',
  (link) => expect(() => checkedUrl(link, none)).toThrow('is not a web address'),
)

test('a password is refused, and not repeated', () => {
  expect(() => checkedUrl('https://ada:secret@example.com/', none)).toThrow(/^(?!.*secret).*password/)
})

test('one private address among a name’s public ones refuses it', () => {
  const url = new URL('https://example.com/')
  expect(() => checkAddresses(url, ['1.1.1.1', '2606:4700::1111'], none)).not.toThrow()
  expect(() => checkAddresses(url, ['1.1.1.1', '10.0.0.1'], none)).toThrow('STOCKPOT_FETCH_ALLOW=example.com:443')
})

test('an allowed pair lets through that host on that port alone', () => {
  const allowed = allowedPairs('NAS.local:80, [fd00:0::1]:8080 192.168.1.20:443')
  const check = (link, address) => () => checkAddresses(new URL(link), [address], allowed)
  expect(check('http://nas.local/', '10.0.0.2')).not.toThrow()
  expect(check('http://box.local:8080/', 'fd00::1')).not.toThrow()
  expect(check('https://192.168.1.20/', '192.168.1.20')).not.toThrow()
  expect(check('https://nas.local/', '10.0.0.2')).toThrow('not a public address')
  expect(check('http://192.168.1.20/', '192.168.1.20')).toThrow('not a public address')
})

test.each(['nas.local', 'http://nas.local:80', '*:80', 'nas.local:99999'])('the setting "%s" is refused', (setting) =>
  expect(() => allowedPairs(setting)).toThrow('Give HOST:PORT pairs'),
)
