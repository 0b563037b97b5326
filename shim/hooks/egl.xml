<?xml version="1.0" encoding="UTF-8"?>
<!-- The EGL functions that are hooked: Debian's khronos-api has no egl.xml. -->
<commands>
  <command>
    <proto>void * <name>eglGetProcAddress</name></proto>
    <param>const char * <name>procName</name></param>
  </command>
  <command>
    <proto>EGLContext <name>eglCreateContext</name></proto>
    <param>EGLDisplay <name>display</name></param>
    <param>EGLConfig <name>config</name></param>
    <param>EGLContext <name>share_context</name></param>
    <param>const EGLint * <name>attributes</name></param>
  </command>
  <command>
    <proto>EGLBoolean <name>eglDestroyContext</name></proto>
    <param>EGLDisplay <name>display</name></param>
    <param>EGLContext <name>context</name></param>
  </command>
  <command>
    <proto>EGLBoolean <name>eglMakeCurrent</name></proto>
    <param>EGLDisplay <name>display</name></param>
    <param>EGLSurface <name>draw</name></param>
    <param>EGLSurface <name>read</name></param>
    <param>EGLContext <name>context</name></param>
  </command>
  <command>
    <proto>EGLBoolean <name>eglReleaseThread</name></proto>
  </command>
  <command>
    <proto>EGLBoolean <name>eglTerminate</name></proto>
    <param>EGLDisplay <name>display</name></param>
  </command>
  <command>
    <proto>EGLint <name>eglGetError</name></proto>
  </command>
  <command>
    <proto>EGLSurface <name>eglCreateWindowSurface</name></proto>
    <param>EGLDisplay <name>display</name></param>
    <param>EGLConfig <name>config</name></param>
    <param>EGLNativeWindowType <name>window</name></param>
    <param>const EGLint * <name>attributes</name></param>
  </command>
  <command>
    <proto>EGLSurface <name>eglCreatePlatformWindowSurface</name></proto>
    <param>EGLDisplay <name>display</name></param>
    <param>EGLConfig <name>config</name></param>
    <param>void * <name>window</name></param>
    <param>const EGLAttrib * <name>attributes</name></param>
  </command>
  <command>
    <proto>EGLSurface <name>eglCreatePlatformWindowSurfaceEXT</name></proto>
    <param>EGLDisplay <name>display</name></param>
    <param>EGLConfig <name>config</name></param>
    <param>void * <name>window</name></param>
    <param>const EGLint * <name>attributes</name></param>
  </command>
  <command>
    <proto>EGLBoolean <name>eglDestroySurface</name></proto>
    <param>EGLDisplay <name>display</name></param>
    <param>EGLSurface <name>surface</name></param>
  </command>
  <command>
    <proto>EGLBoolean <name>eglSwapInterval</name></proto>
    <param>EGLDisplay <name>display</name></param>
    <param>EGLint <name>interval</name></param>
  </command>
  <command>
    <proto>EGLBoolean <name>eglSwapBuffers</name></proto>
    <param>EGLDisplay <name>display</name></param>
    <param>EGLSurface <name>surface</name></param>
  </command>
  <command>
    <proto>EGLBoolean <name>eglSwapBuffersWithDamageKHR</name></proto>
    <param>EGLDisplay <name>display</name></param>
    <param>EGLSurface <name>surface</name></param>
    <param>const EGLint * <name>rectangles</name></param>
    <param>EGLint <name>count</name></param>
  </command>
  <command>
    <proto>EGLBoolean <name>eglSwapBuffersWithDamageEXT</name></proto>
    <param>EGLDisplay <name>display</name></param>
    <param>EGLSurface <name>surface</name></param>
    <param>const EGLint * <name>rectangles</name></param>
    <param>EGLint <name>count</name></param>
  </command>
  <command>
    <proto>EGLBoolean <name>eglSwapBuffersRegionNOK</name></proto>
    <param>EGLDisplay <name>display</name></param>
    <param>EGLSurface <name>surface</name></param>
    <param>EGLint <name>count</name></param>
    <param>const EGLint * <name>rectangles</name></param>
  </command>
  <command>
    <proto>EGLBoolean <name>eglPostSubBufferNV</name></proto>
    <param>EGLDisplay <name>display</name></param>
    <param>EGLSurface <name>surface</name></param>
    <param>EGLint <name>x</name></param>
    <param>EGLint <name>y</name></param>
    <param>EGLint <name>width</name></param>
    <param>EGLint <name>height</name></param>
  </command>
  <command>
    <proto>EGLint <name>eglClientWaitSync</name></proto>
    <param>EGLDisplay <name>display</name></param>
    <param>EGLSync <name>sync</name></param>
    <param>EGLint <name>flags</name></param>
    <param>EGLTime <name>timeout</name></param>
  </command>
  <command>
    <proto>EGLint <name>eglClientWaitSyncKHR</name></proto>
    <param>EGLDisplay <name>display</name></param>
    <param>EGLSync <name>sync</name></param>
    <param>EGLint <name>flags</name></param>
    <param>EGLTime <name>timeout</name></param>
  </command>
  <command>
    <proto>EGLSync <name>eglCreateSync</name></proto>
    <param>EGLDisplay <name>display</name></param>
    <param>EGLenum <name>type</name></param>
    <param>const EGLAttrib * <name>attributes</name></param>
  </command>
  <command>
    <proto>EGLSync <name>eglCreateSyncKHR</name></proto>
    <param>EGLDisplay <name>display</name></param>
    <param>EGLenum <name>type</name></param>
    <param>const EGLint * <name>attributes</name></param>
  </command>
  <command>
    <proto>EGLBoolean <name>eglWaitClient</name></proto>
  </command>
  <command>
    <proto>EGLBoolean <name>eglWaitGL</name></proto>
  </command>
  <command>
    <proto>EGLBoolean <name>eglQuerySurface</name></proto>
    <param>EGLDisplay <name>display</name></param>
    <param>EGLSurface <name>surface</name></param>
    <param>EGLint <name>attribute</name></param>
    <param>EGLint * <name>value</name></param>
  </command>
  <command>
    <proto>EGLBoolean <name>eglSurfaceAttrib</name></proto>
    <param>EGLDisplay <name>display</name></param>
    <param>EGLSurface <name>surface</name></param>
    <param>EGLint <name>attribute</name></param>
    <param>EGLint <name>value</name></param>
  </command>
</commands>
