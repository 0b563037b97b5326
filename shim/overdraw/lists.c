#include "shim/overdraw/lists.h"

#include "shim/base/hash.h"
#include "shim/overdraw/studio.h"
#include "shim/record/process.h"

enum { MOST_NESTING = 16, MOST_VISITS = 1 << 20, MOST_DELETED = 1 << 16 };

/* The matrix stack that is current when a list is called is not known while it is compiled. */
enum stack { STACK_AT_ENTRY, STACK_MODELVIEW, STACK_PROJECTION, STACK_ATTRIBUTES, STACK_COUNT };

struct list {
    GLuint name;
    struct list_effects effects;
    struct buffer called; /* GLuint names */
    enum stack matrices;
    int depths[STACK_COUNT];
};

static PER_PROCESS struct {
    pthread_mutex_t lock;
    struct map by_name;
    _Atomic bool unruly;
} lists;

static uint64_t key_of(const struct context *context, GLuint name)
{
    return hash_mix(hash_mix(context->group->number, 0), name);
}

APART bool lists_are_unruly(void)
{
    return PEEK(lists.unruly);
}

void recount_list_empty(const struct studio *studio)
{
    studio->gl.NewList(RECOUNT_LIST, GL_COMPILE);
    studio->gl.EndList();
}

/* Mesa 22.3 can crash on a list that calls one that does not exist. */
void list_opening(struct context *context)
{
    if (process.options.overdraw == OVERDRAW_OFF || !context_accepts_calls(context) ||
        lists_are_unruly())
        return;
    struct studio *studio = studio_of(context);
    if (!studio || !studio->gl.NewList || studio->has_recount_list)
        return;
    if (!studio->gl.IsList(RECOUNT_LIST))
        recount_list_empty(studio);
    studio->has_recount_list = true;
}

void list_opened(struct context *context, GLuint name)
{
    struct list *list = context->overdraw.open_list = calloc(1, sizeof *list);
    if (list)
        list->name = name;
    else
        lists.unruly = true;
}

void list_destroy(struct list *list)
{
    if (list)
        buffer_finish(&list->called);
    free(list);
}

void list_closed(struct context *context)
{
    struct list *list = context->overdraw.open_list;
    context->overdraw.open_list = nullptr;
    if (!list)
        return;
    for (int stack = 0; stack < STACK_COUNT; stack++)
        list->effects.unrepeatable |= list->depths[stack] != 0;
    list->effects.unrepeatable |= list->called.failed;
    HOLD(&lists.lock);
    list_destroy(map_remove(&lists.by_name, key_of(context, list->name)));
    if (!map_put(&lists.by_name, key_of(context, list->name), list) || context->in_primitive)
        lists.unruly = true;
}

void lists_deleted(struct call *call, GLuint first, GLsizei count)
{
    HOLD(&lists.lock);
    for (GLsizei i = 0; i < MIN(count, MOST_DELETED); i++)
        list_destroy(map_remove(&lists.by_name, key_of(call->context, first + i)));
}

static void note_blending(struct context *context, struct list *list)
{
    const struct studio *studio = context->overdraw.studio;
    list->effects.sets_blending = true;
    if (studio && studio->has_recount_list && !context->in_primitive)
        studio->gl.CallList(RECOUNT_LIST);
    else
        list->effects.unrepeatable = true;
}

void overdraw_list_sets(struct context *context, int state, uint64_t value)
{
    struct list *list = context->overdraw.open_list;
    if (!list)
        return;
    struct list_effects *effects = &list->effects;
    if (!effects->draws && !list->called.size &&
        (state == STATE_blend || state == STATE_depth_test))
        *(state == STATE_blend ? &effects->blend : &effects->depth_test) =
            value ? SETTING_ON : SETTING_OFF;
    if (state == STATE_blend || state == STATE_blend_func || state == STATE_blend_equation ||
        state == STATE_logic_op)
        note_blending(context, list);
    effects->unrepeatable |= state == STATE_color_mask;
}

void list_note_matrix_mode(struct context *context, GLenum mode)
{
    struct list *list = context->overdraw.open_list;
    if (!list)
        return;
    list->matrices = mode == GL_MODELVIEW ? STACK_MODELVIEW : STACK_PROJECTION;
    list->effects.unrepeatable |= mode != GL_MODELVIEW && mode != GL_PROJECTION;
}

static void move_stack(struct list *list, enum stack stack, int change)
{
    list->depths[stack] += change;
    list->effects.unrepeatable |= list->depths[stack] < 0;
    int pushes = 0;
    for (int i = 0; i < STACK_COUNT; i++)
        pushes += list->depths[i];
    list->effects.most_pushes = MAX(list->effects.most_pushes, pushes);
}

/* `prefixes` has a space after each. */
static bool starts_with_any(struct text name, const char *prefixes)
{
    for (struct text rest = text_of(prefixes), prefix; text_split(&rest, ' ', &prefix);)
        if (prefix.size && !strncmp(name.data, prefix.data, prefix.size))
            return true;
    return false;
}

void list_note_call(const struct call *call)
{
    struct list *list = call->context->overdraw.open_list;
    struct text name = call_name(call);
    if (!list)
        return;
    if (text_is(name, "glPushMatrix") || text_is(name, "glPopMatrix"))
        move_stack(list, list->matrices, text_is(name, "glPushMatrix") ? 1 : -1);
    else if (text_is(name, "glPushAttrib") || text_is(name, "glPopAttrib"))
        move_stack(list, STACK_ATTRIBUTES, text_is(name, "glPushAttrib") ? 1 : -1);
    else if (starts_with_any(name, "glBlendColor "))
        note_blending(call->context, list);
    else if (starts_with_any(name, "glBeginQuery glEndQuery glBeginTransform glEndTransform "
                                   "glPauseTransform glResumeTransform glBeginConditional "
                                   "glEndConditional "))
        lists.unruly = true;
    else if (starts_with_any(name, "glClear glBlit glCopy glAccum glDrawBuffer glDispatch "
                                   "glUseProgram glBindProgramPipeline glQueryCounter "
                                   "glMatrixLoad glMatrixMult glMatrixP glMatrixR glMatrixS "
                                   "glMatrixT glMatrixF glMatrixO "))
        list->effects.unrepeatable = true;
}

APART void list_note_draw(struct context *context, const struct draw *draw)
{
    struct list *list = context->overdraw.open_list;
    if (!list)
        return;
    if (draw->kind != DRAW_LISTS)
        list->effects.draws = true;
    else if (!draw->list_type)
        buffer_append(&list->called, draw->lists, sizeof(GLuint));
    else
        list->effects.unrepeatable = true; /* its names depend on a later glListBase */
}

struct walk {
    const struct studio *studio;
    struct list_effects effects;
    int visits;
    struct step {
        const struct list *list;
        size_t next;
        int pushes; /* at most, when it calls another */
    } path[MOST_NESTING];
};

/* Returns the list if it calls others. */
static const struct list *add_effects(struct walk *walk, GLuint name, int pushes)
{
    struct list_effects *sum = &walk->effects;
    const struct list *list = map_get(&lists.by_name, key_of(walk->studio->context, name));
    if (!list) {
        sum->draws |= walk->studio->gl.IsList(name); /* glXUseXFont makes lists unseen */
        return nullptr;
    }
    const struct list_effects *own = &list->effects;
    if (!sum->draws && own->blend)
        sum->blend = own->blend;
    if (!sum->draws && own->depth_test)
        sum->depth_test = own->depth_test;
    sum->draws |= own->draws;
    sum->sets_blending |= own->sets_blending;
    sum->unrepeatable |= own->unrepeatable || ++walk->visits > MOST_VISITS;
    sum->most_pushes = MAX(sum->most_pushes, pushes + own->most_pushes);
    return list->called.size ? list : nullptr;
}

static void walk_from(struct walk *walk, GLuint name)
{
    for (int depth = 0; !walk->effects.unrepeatable;) {
        int pushes = depth ? walk->path[depth - 1].pushes : 0;
        const struct list *list = add_effects(walk, name, pushes);
        if (list && depth == MOST_NESTING)
            walk->effects.unrepeatable = true;
        else if (list)
            walk->path[depth++] = (struct step){list, 0, pushes + list->effects.most_pushes};
        while (depth && walk->path[depth - 1].next == walk->path[depth - 1].list->called.size)
            depth--;
        if (!depth)
            return;
        struct step *step = &walk->path[depth - 1];
        memcpy(&name, step->list->called.data + step->next, sizeof name);
        step->next += sizeof name;
    }
}

/* False for a type that is not worth decoding. */
static bool offset_at(const struct draw *draw, GLsizei i, GLuint *offset)
{
    switch (draw->list_type) {
    case GL_BYTE:
        *offset = (GLuint)(int)((const GLbyte *)draw->lists)[i];
        return true;
    case GL_UNSIGNED_BYTE:
        *offset = ((const GLubyte *)draw->lists)[i];
        return true;
    case GL_SHORT:
        *offset = ((const GLshort *)draw->lists)[i];
        return true;
    case GL_UNSIGNED_SHORT:
        *offset = ((const GLushort *)draw->lists)[i];
        return true;
    case 0:
    case GL_INT:
    case GL_UNSIGNED_INT:
        *offset = ((const GLuint *)draw->lists)[i];
        return true;
    default:
        return false;
    }
}

struct list_effects lists_effects(const struct studio *studio, const struct draw *draw)
{
    struct walk walk = {.studio = studio};
    if (!studio->gl.IsList || !draw->lists)
        return walk.effects;
    GLuint base = draw->list_type ? studio_integer(studio, GL_LIST_BASE) : 0, offset = 0;
    HOLD(&lists.lock);
    for (GLsizei i = 0; i < draw->list_count; i++) {
        walk.effects.unrepeatable |= !offset_at(draw, i, &offset);
        walk_from(&walk, base + offset);
    }
    return walk.effects;
}
