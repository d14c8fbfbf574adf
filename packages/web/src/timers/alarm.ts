import { signal } from '@preact/signals'

let audio: AudioContext | undefined

/** Whether the browser would let an alarm be heard now. */
export const audible = signal(false)

/** Browsers allow sound only after a tap or a key, so this is called from one, long before the alarm is needed. */
export function unlockAudio(): void {
  const context = audio ?? new AudioContext()
  audio = context
  context.onstatechange = () => (audible.value = context.state === 'running')
  audible.value = context.state === 'running'
  void context.resume()
}

export function ring(): void {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([200, 100, 200])
  if (!audio) return
  if (audio.state !== 'running') {
    // Notes scheduled now would pile up and all sound at once.
    void audio.resume()
    return
  }
  for (const [index, frequency] of [880, 1109, 1319].entries()) {
    const start = audio.currentTime + index * 0.16
    const tone = new OscillatorNode(audio, { frequency, type: 'triangle' })
    const volume = new GainNode(audio)
    volume.gain.setValueAtTime(0.5, start)
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.7)
    tone.connect(volume).connect(audio.destination)
    tone.start(start)
    tone.stop(start + 0.7)
  }
}
