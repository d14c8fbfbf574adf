import './timers.css'
import { BellRing, Pause, Play, VolumeX, X } from 'lucide-preact'
import type { VNode } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { Button, IconButton } from '../design/Button.tsx'
import { useWakeLock } from '../recipe/useWakeLock.ts'
import { audible, unlockAudio } from './alarm.ts'
import { clockFace, extended, isDue, millisecondsLeft, type Timer, toggled } from './clock.ts'
import { now, RING_FOR, removeTimer, replaceTimer, timers } from './timers.ts'

/** A sleeping phone does not ring, so the screen is kept on for a timer that ends within this long. */
const AWAKE_FOR = 2 * 3600_000

function RunningTimer({ timer }: { timer: Timer }): VNode {
  const due = isDue(timer, now.value)
  const running = 'deadline' in timer
  return (
    <li class={due ? 'timer due' : 'timer'}>
      {due ? (
        <span class="timer-face" role="alert" key="due">
          <BellRing /> Done<span class="visually-hidden">: {timer.label}</span>
        </span>
      ) : (
        <span class="timer-face" role="timer" key="running">
          {clockFace(millisecondsLeft(timer, now.value))}
        </span>
      )}
      <span class="timer-label">
        <strong>{timer.label}</strong>
        <span class="clipped">{timer.recipe}</span>
      </span>
      {!due && (
        <IconButton
          icon={running ? Pause : Play}
          label={`${running ? 'Pause' : 'Resume'} ${timer.label}`}
          onClick={() => replaceTimer(toggled(timer, Date.now()))}
        />
      )}
      <Button
        look="quiet"
        aria-label={`+1 min for ${timer.label}`}
        onClick={() => replaceTimer(extended(timer, 60_000, Date.now()))}
      >
        +1 min
      </Button>
      <IconButton icon={X} label={`Stop ${timer.label}`} once onClick={() => removeTimer(timer)} />
    </li>
  )
}

export function TimerTray(): VNode | null {
  return timers.value.length === 0 ? null : <Tray />
}

function Tray(): VNode {
  const tray = useRef<HTMLElement>(null)
  const silent = !audible.value && timers.value.some((timer) => 'deadline' in timer)
  const awake = useWakeLock(
    timers.value.some(
      (timer) => 'deadline' in timer && timer.deadline > now.value - RING_FOR && timer.deadline < now.value + AWAKE_FOR,
    ),
  )
  useLayoutEffect(() => {
    const element = tray.current
    if (!element || element.closest('dialog')) return undefined
    const { style } = document.documentElement
    const observer = new ResizeObserver(() => style.setProperty('--timers-height', `${element.offsetHeight}px`))
    observer.observe(element)
    return () => {
      observer.disconnect()
      style.removeProperty('--timers-height')
    }
  }, [])
  return (
    <section ref={tray} class="timer-tray screen-only" aria-label="Timers">
      {silent && (
        <Button class="timer-silent" look="primary" icon={VolumeX} onClick={unlockAudio}>
          Tap so that timers can ring
        </Button>
      )}
      <ul class="timer-list">
        {timers.value.map((timer) => (
          <RunningTimer key={timer.key} timer={timer} />
        ))}
      </ul>
      {!awake && <p class="timer-hint soft">Keep the screen on: a sleeping phone may not ring.</p>}
    </section>
  )
}
