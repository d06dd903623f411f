export const MAX_THREADS = 256;
