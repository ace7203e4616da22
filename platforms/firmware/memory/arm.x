/* Part of the memory of QEMU's MPS2 boards. Put your chip's here. */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 2048K
  RAM   : ORIGIN = 0x20000000, LENGTH = 1024K
}
