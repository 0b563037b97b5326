// Reading the current window's back buffer.
#ifndef DEMO_CAPTURE_H
#define DEMO_CAPTURE_H

void capture_init(int width, int height);
void capture_finish(void);

// One glReadPixels of the whole window.
void capture_read(void);

// Reads the window again and again, until that many pixels have come back.
void capture_read_repeatedly(int million_pixels);

// Writes a binary PPM. Exits with a message on failure.
void capture_save(const char *path);

#endif
