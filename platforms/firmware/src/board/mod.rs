//! All that depends on the board: a console, a way to stop, and two gauges.
//! Nothing here uses `core::fmt`, which would cost several kilobytes of flash.

#[cfg_attr(target_arch = "arm", path = "arm.rs")]
#[cfg_attr(target_arch = "riscv32", path = "riscv32.rs")]
mod processor;
mod stack;

pub use processor::{count_instructions, entry};
pub use stack::{paint_stack, stack_high_water};

use semihosting::io::Write;

/// Writes to the debugger's console.
pub fn print(text: &[u8]) {
    if semihosting::io::stdout().and_then(|mut console| console.write_all(text)).is_err() {
        exit(false);
    }
}

/// Prints a line with a name and a number.
pub fn print_figure(name: &str, mut number: usize) {
    let mut text = *b" 0123456789\n";
    let mut start = text.len() - 2;
    loop {
        text[start] = b'0' + (number % 10) as u8;
        (number, start) = (number / 10, start - 1);
        if number == 0 {
            break;
        }
    }
    text[start] = b' ';
    print(name.as_bytes());
    print(&text[start..]);
}

/// Ends the program, and the emulator with it.
pub fn exit(success: bool) -> ! {
    semihosting::process::exit(i32::from(!success))
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    exit(false)
}
