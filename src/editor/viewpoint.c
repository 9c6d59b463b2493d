#include "editor/viewpoint.h"

Camera editor_camera(const Editor *editor, float blend)
{
    const World *world = editor->world;
    const Viewpoint *viewpoint = &editor->viewpoint;
    const Camera whole = camera_fit(world_size(world), editor->layout.world);
    if (viewpoint->zoom == 1) {
        return whole;
    }
    const Vec2 centre = bodies_has(&world->bodies, viewpoint->follows)
                            ? body_place_at(world_body(world, viewpoint->follows), blend)
                            : viewpoint->centre;
    return camera_round(world_size(world), editor->layout.world, centre,
                        viewpoint->zoom * whole.scale);
}

float editor_pixel(const Editor *editor)
{
    return 1 / editor_camera(editor, 1).scale;
}

Vec2 editor_middle(const Editor *editor)
{
    const Camera camera = editor_camera(editor, 1);
    return camera_point(&camera, vec((float)camera.area.column + (float)camera.area.columns / 2,
                                     (float)(2 * camera.area.row + camera.area.rows)));
}
