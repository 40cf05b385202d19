import { create } from 'zustand';

interface Playback {
  /** How many events to show. Infinity follows the newest. */
  target: number;
  playing: boolean;
  speed: number;
  /** A live run is paused: it makes an event only when the target asks for one. */
  held: boolean;
}

export const SPEEDS = [0.5, 1, 2, 4];

export const usePlayback = create<Playback>(() => ({
  target: Infinity,
  playing: false,
  speed: 1,
  held: false,
}));
