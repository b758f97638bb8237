// What an owner can tell about their hardware, and which ready-made game goes with it.

export interface Board {
  /** The flasher's name for it. */
  flag: string;
  name: string;
  detail: string;
  image: string;
}

export interface Console {
  name: string;
  game: string;
  /** What tells its boards apart, if it has several. */
  question?: string;
  boards: [Board, ...Board[]];
}

export interface Programmer {
  /** The flasher's name for it. */
  id: string;
  name: string;
  detail: string;
  /** Whether it has a serial port, which a browser can drive. */
  isSerial: boolean;
}

const TINYJOYPAD: Console = {
  name: "TinyJoypad",
  game: "TinyMinez",
  question: "Which screen?",
  boards: [
    { flag: "tinyjoypad", name: "0.96 inch", detail: "SSD1306, the usual", image: "mines-tinyjoypad.hex" },
    { flag: "tinyjoypad-sh1106", name: "1.3 inch", detail: "SH1106", image: "mines-tinyjoypad-sh1106.hex" },
  ],
};

export const ARDUBOY: Console = {
  name: "Arduboy",
  game: "TinyMinez",
  boards: [{ flag: "arduboy", name: "Arduboy", detail: "", image: "mines-arduboy.hex" }],
};

export const BLINKS: Console = {
  name: "Blinks",
  game: "Raid",
  question: "Which chip? A guess is safe",
  boards: [
    { flag: "blink", name: "ATmega168PB", detail: "the first tiles", image: "raid-blinks.hex" },
    { flag: "blink328", name: "ATmega328PB", detail: "later tiles", image: "raid-blinks.hex" },
  ],
};

export const CONSOLES = [TINYJOYPAD, ARDUBOY, BLINKS];

export const ARDUINO: Programmer = { id: "arduino-as-isp", name: "Arduino", detail: "Uno or Nano", isSerial: true };
export const USBASP: Programmer = { id: "usbasp", name: "USBasp", detail: "with avrdude", isSerial: false };
const USBTINY: Programmer = { id: "usbtiny", name: "USBtinyISP", detail: "with avrdude", isSerial: false };
export const PROGRAMMERS = [ARDUINO, USBASP, USBTINY];
/** The Arduboy's own. */
export const BOOTLOADER: Programmer = { id: "avr109", name: "USB cable", detail: "", isSerial: true };

export function consoleWith(flag: string | null): { kind?: Console; board?: Board } {
  const kind = CONSOLES.find(({ boards }) => boards.some((board) => board.flag === flag));
  return { kind, board: kind?.boards.find((board) => board.flag === flag) };
}

/** The view's address with these answers in it, so that they outlast a reload. */
export function addressFor(flag: string, programmer?: Programmer): string {
  return `flash?board=${flag}${programmer ? `&programmer=${programmer.id}` : ""}`;
}
