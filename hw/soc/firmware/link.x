/* The image is the RAM's first contents. The stack grows down from its end. */
MEMORY { RAM : ORIGIN = 0, LENGTH = 112K }
ENTRY(start)
SECTIONS {
    .text : { KEEP(*(.text.start)) *(.text .text.* .rodata .rodata.* .srodata .srodata.*) } > RAM
    .data : { *(.data .data.* .sdata .sdata.* .bss .bss.* .sbss .sbss.*) } > RAM
    /DISCARD/ : { *(.eh_frame) }
}
ASSERT(SIZEOF(.data) == 0, "the button restarts the firmware without loading it again, so it can have no variables");
