/* The enumerations stored in records. Their numbers are the file format: append only. */
#pragma once

enum call_class {
    CLASS_DRAW,
    CLASS_COMPILE,
    CLASS_FIRST_USE,
    CLASS_TEXTURE,
    CLASS_BUFFER,
    CLASS_SYNC,
    CLASS_QUERY, /* glGet* and the like: cheap, unless the driver is threaded */
    CLASS_QUEUE, /* waiting for a threaded driver to catch up */
    CLASS_OWN,   /* the governor's waits and overdraw sampling: not the app's doing */
    CLASS_SWAP,
    CLASS_COUNT
};

enum frame_flag {
    FRAME_OVERDRAW_SAMPLED = 1,
    FRAME_GOVERNED = 2, /* its drawing or its presentation was skipped */
};

enum gpu_missing {
    GPU_MEASURED,
    GPU_TIMING_OFF,
    GPU_NO_EXTENSION,
    GPU_DISJOINT,
    GPU_POOL_FULL,
    GPU_NEVER_ARRIVED,
    GPU_CONTEXT_LOST,
    GPU_THREADED_DRIVER,
    GPU_INCLUDES_WAIT,
    GPU_APP_STATE,
    GPU_BAD_CLOCK,
    GPU_MISSING_COUNT
};

enum pass_trait {
    PASS_WINDOW = 1 << 0,
    PASS_COLOR = 1 << 1,
    PASS_DEPTH_TEST = 1 << 2,
    PASS_DEPTH_WRITE = 1 << 3,
    PASS_BLEND = 1 << 4,
    PASS_SAMPLES_TARGET = 1 << 5, /* a bound texture holds colour rendered or copied this frame */
    PASS_COMPUTE = 1 << 6,
    PASS_TRANSFER = 1 << 7,    /* clears, blits and copies, with no draw */
    PASS_AFTER_DEPTH = 1 << 8, /* this visit to the target has already written depth */
    PASS_TARGET_HAS_DEPTH = 1 << 9,
    PASS_AFTER_DRAWS = 1 << 10,   /* it is not the first pass of this visit to the target */
    PASS_SHADOW_SHAPED = 1 << 11, /* square, unlike the window, and its depth is a texture */
    PASS_COPY = 1 << 12,          /* a transfer that begins with a blit */
};

enum event_kind {
    EVENT_LOST = 1,         /* value: records dropped because the ring was full */
    EVENT_PAUSE,            /* value: µs for which the whole process stood still */
    EVENT_SCENE,            /* id: the scene entered */
    EVENT_MARK,             /* text */
    EVENT_SNAPSHOT_SAVED,   /* id: enum snapshot_trigger; value: frame; text: file name */
    EVENT_CONTEXT_RELEASED, /* id: context */
    EVENT_WINDOW_RELEASED,
    EVENT_CONTEXT_LOST, /* id: context; value: the last pass that finished; text: how it showed */
    EVENT_HANG,         /* id: thread; value: µs so far; text: the GL call */
    EVENT_DIED_IN_CALL, /* id: thread; text: the GL call */
    EVENT_STEP_DOWN,    /* id: context; value: what pass timing may cost, in parts per million */
    EVENT_GOVERNOR,     /* id: enum governor_action; value: its amount */
    EVENT_LIMIT,        /* text: the limit of the recorder that was reached */
};

enum governor_action {
    GOVERNOR_BACKPRESSURE = 1,
    GOVERNOR_PRIORITY,
    GOVERNOR_GUARD,
    GOVERNOR_TURN,   /* a held-back window is let through; value: µs that it should cost */
    GOVERNOR_EXEMPT, /* text: why; value: 1 if work of this frame had been skipped already */
};

enum snapshot_trigger {
    SNAPSHOT_HITCH = 1,
    SNAPSHOT_SCENE,
    SNAPSHOT_MANUAL,
    SNAPSHOT_CONTEXT_LOST,
    SNAPSHOT_HANG,
};

enum end_kind {
    END_EXIT = 1,
    END_DIED,     /* added later, with what the process left in its ring */
    END_DISK_CAP, /* recording stopped at max_disk_mb */
};

enum object_kind {
    OBJECT_TEXTURE,
    OBJECT_BUFFER,
    OBJECT_RENDERBUFFER,
    OBJECT_FRAMEBUFFER,
    OBJECT_PROGRAM,
    OBJECT_SHADER,
    OBJECT_SAMPLER,
    OBJECT_PIPELINE,
    OBJECT_ASSEMBLY,
    OBJECT_KIND_COUNT
};

enum program_origin { PROGRAM_LINKED, PROGRAM_BINARY, PROGRAM_ASSEMBLY };

enum build_step {
    BUILD_COMPILE = 1,
    BUILD_LINK,
    BUILD_BINARY,   /* glProgramBinary */
    BUILD_ASSEMBLY, /* glProgramStringARB: compiled and ready for use in one step */
    BUILD_WAIT,     /* the app asked for the outcome, or for something that needs it */
    BUILD_READY,    /* GL_COMPLETION_STATUS first read true */
    BUILD_FIRST_USE,
    BUILD_NEW_STATE, /* a later draw with a state that is new to the program */
    BUILD_DISCARD,   /* deleted or rebuilt with its outcome never seen */
    BUILD_SHADER_BINARY,
};

enum build_status { STATUS_UNKNOWN, STATUS_OK, STATUS_FAILED };

enum wait_kind {
    WAIT_RUNNING, /* or runnable */
    WAIT_SLEEP,
    WAIT_LOCK,
    WAIT_IO,
    WAIT_INPUT,
    WAIT_OTHER,
};
