// Loading a library by name, on Windows.
#ifndef NODELINE_WINDOWS_DLFCN_H
#define NODELINE_WINDOWS_DLFCN_H

#define RTLD_NOW 0

void *dlopen(const char *file, int flags);
void *dlsym(void *library, const char *name);

#endif
