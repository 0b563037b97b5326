#include "shim/gl/state.h"

#include "shim/base/hash.h"
#include "shim/frames/call.h"
#include "shim/frames/context.h"
#include "shim/gl/formats.h"

#define NOTHING(...)

void state_init(struct gl_state *state)
{
#define X(name, unused, initial, bit) state->values[STATE_##name] = initial;
    GL_STATES(X, X)
#undef X
}

HOT void state_set(struct call *call, enum state_id id, uint64_t value)
{
    struct context *context = call->context;
    struct gl_state *state = &context->state;
    if (UNLIKELY(context->list_mode))
        overdraw_list_sets(context, id, value);
    if (!context_executes(context))
        return;
    uint64_t step = (value - state->values[id]) * hash_term(id, 0);
    state->values[id] = value;
    state->signature += step;
    context->familiar.signature += step;
    context->familiar.touched |= step != 0;
}

HOT void state_enable(struct call *call, GLenum capability, bool on)
{
    uint64_t units = call->context->state.values[STATE_texture_units];
    uint64_t unit = UINT64_C(1) << call->context->textures.active % 16;
    switch (capability) {
#define X(name, enum_value, ...)           \
    case enum_value:                       \
        state_set(call, STATE_##name, on); \
        break;
        GL_STATES(X, NOTHING)
#undef X
    case GL_TEXTURE_2D:
        state_set(call, STATE_texture_units, on ? units | unit : units & ~unit);
        break;
    default:
        break;
    }
}

void state_push(struct call *call, GLbitfield mask)
{
    struct gl_state *state = &call->context->state;
    if (state->depth == ATTRIB_STACK_DEPTH || !context_executes(call->context))
        return;
    state->stack[state->depth].mask = mask;
    memcpy(state->stack[state->depth++].values, state->values, sizeof state->values);
}

void state_pop(struct call *call)
{
    static const GLbitfield bits[] = {
#define SWITCH(name, capability, initial, bit) (bit) | GL_ENABLE_BIT,
#define VALUE(name, enums, initial, bit) bit,
        GL_STATES(SWITCH, VALUE)
#undef SWITCH
#undef VALUE
    };
    struct gl_state *state = &call->context->state;
    if (!state->depth || !context_executes(call->context))
        return;
    state->depth--;
    for (int id = 0; id < STATE_COUNT; id++)
        if (state->stack[state->depth].mask & bits[id])
            state_set(call, id, state->stack[state->depth].values[id]);
}

static void describe_value(struct buffer *text, const char *name, int enums, uint64_t value)
{
    buffer_printf(text, "%s=", name);
    for (int i = 0; i < enums; i++, value >>= 16) {
        gl_enum_append(text, value & 0xffff);
        buffer_printf(text, i + 1 < enums ? "," : "\n");
    }
}

void state_describe(const struct gl_state *state, struct buffer *text)
{
#define SWITCH(name, ...) \
    buffer_printf(text, #name "=%s\n", state->values[STATE_##name] ? "on" : "off");
#define VALUE(name, enums, ...) describe_value(text, #name, enums, state->values[STATE_##name]);
    GL_STATES(SWITCH, VALUE)
#undef SWITCH
#undef VALUE
}
