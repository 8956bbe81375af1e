"""The words of each language, and the compiler that turns them into the kernel's tables."""
