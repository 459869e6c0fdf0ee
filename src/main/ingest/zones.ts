import { IANAZone, Info, type Zone } from 'luxon';

const DAY = 86_400_000;

/** Luxon asks the system for every offset, which takes longer than all else in reading a row. */
class RememberingZone extends IANAZone {
  private readonly byDay = new Map<number, number>();

  private offsetOn(day: number): number {
    return this.byDay.get(day) ?? this.byDay.set(day, super.offset(day * DAY)).get(day)!;
  }

  override offset(time: number): number {
    const day = Math.floor(time / DAY);
    return this.offsetOn(day) === this.offsetOn(day + 1) ? this.offsetOn(day) : super.offset(time);
  }
}

const zones = new Map<string, Zone>();

export function quickZone(name: string): Zone {
  if (zones.has(name)) return zones.get(name)!;
  const zone = Info.normalizeZone(name);
  return zone.type === 'iana' && zone.isValid ? zones.set(name, new RememberingZone(name)).get(name)! : zone;
}
