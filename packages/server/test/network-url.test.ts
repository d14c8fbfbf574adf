import { expect, test } from 'vitest'
import { networkUrl } from '../src/network-url.ts'

const on = (address) => ({ address: () => ({ address, port: 4700 }) })
const machine =
  (...addresses) =>
  () => ({ all: addresses.map((address) => ({ address, family: 'IPv4', internal: address === '127.0.0.1' })) })

test('phones are given the home network’s address, and only by a server that listens there', () => {
  const laptop = machine('127.0.0.1', '172.17.0.1', '10.8.0.2', '192.168.1.20')
  expect(networkUrl(on('0.0.0.0'), laptop)).toBe('http://192.168.1.20:4700')
  expect(networkUrl(on('127.0.0.1'), laptop)).toBeUndefined()
  expect(networkUrl(on('0.0.0.0'), machine('127.0.0.1', '169.254.3.4'))).toBeUndefined()
})
