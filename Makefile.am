AM_CPPFLAGS = -I$(srcdir)/src -DEXAMPLES_DIR='"$(examplesdir)"' \
	$(CURSES_CFLAGS) $(ZLIB_CFLAGS) $(CGIF_CFLAGS)
AM_CFLAGS = $(KINETTY_CFLAGS)

bin_PROGRAMS = kinetty
kinetty_SOURCES = src/app/main.c

# Everything but main, so that the tests and the benchmark link what users run.
noinst_LIBRARIES = libkinetty.a
LDADD = libkinetty.a $(CURSES_LIBS) $(ZLIB_LIBS) $(CGIF_LIBS)

# Compiled once for each vector width; see src/core/parallel/width.h.
wide_sources = \
	src/core/broad/grid.c \
	src/core/broad/pairs.c \
	src/core/fire/row.c \
	src/core/liquid/neighbours.c \
	src/core/liquid/sph.c \
	src/core/solver/contact_cache.c \
	src/core/solver/contact_solver.c \
	src/core/solver/integrate.c \
	src/core/solver/joint_solver.c \
	src/core/solver/load.c \
	src/core/solver/narrow_balls.c \
	src/core/solver/narrow_polygons.c \
	src/core/solver/escaped_bodies.c \
	src/core/solver/store.c

libkinetty_a_SOURCES = \
	$(wide_sources) \
	src/app/build_files.c src/app/build_files.h \
	src/app/clashes.c src/app/clashes.h \
	src/app/complaints.c src/app/complaints.h \
	src/app/duty.h \
	src/app/headless.c \
	src/app/kept_parts.c src/app/kept_parts.h \
	src/app/library.c src/app/library.h \
	src/app/live.c \
	src/app/lookout.c src/app/lookout.h \
	src/app/options.c src/app/options.h \
	src/app/outputs.c src/app/outputs.h \
	src/app/playlist.c src/app/playlist.h \
	src/app/records.c src/app/records.h \
	src/app/recovery.c src/app/recovery.h \
	src/app/saves.c src/app/saves.h \
	src/app/session.c src/app/session.h \
	src/app/sharing.c src/app/sharing.h \
	src/app/source.c src/app/source.h \
	src/app/text_feed.c src/app/text_feed.h \
	src/base/descriptor.h \
	src/base/field.c src/base/field.h \
	src/base/file_stamp.h \
	src/base/formula.c src/base/formula.h \
	src/base/input.h \
	src/base/interrupt.h \
	src/base/memory.c src/base/memory.h \
	src/base/path.h \
	src/base/scalar.h \
	src/base/text.c src/base/text.h \
	src/core/aero/aero.c src/core/aero/aero.h \
	src/core/aero/exposure.c src/core/aero/exposure.h \
	src/core/aero/flow.c src/core/aero/flow.h \
	src/core/aero/panels.c src/core/aero/panels.h \
	src/core/assemblies.h \
	src/core/beam.c src/core/beam.h \
	src/core/bending.c src/core/bending.h \
	src/core/bodies.c src/core/bodies.h \
	src/core/body.c src/core/body.h \
	src/core/broad/grid.h \
	src/core/broad/pairs.h \
	src/core/collision.h \
	src/core/devices/burner.c src/core/devices/burner.h \
	src/core/devices/button.c src/core/devices/button.h \
	src/core/devices/controls.c src/core/devices/controls.h \
	src/core/devices/device.c src/core/devices/device.h \
	src/core/devices/drain.c src/core/devices/drain.h \
	src/core/devices/emitter.c src/core/devices/emitter.h \
	src/core/devices/filling.c src/core/devices/filling.h \
	src/core/devices/logic.c src/core/devices/logic.h \
	src/core/devices/measurand.c src/core/devices/measurand.h \
	src/core/devices/meter.c src/core/devices/meter.h \
	src/core/devices/passages.c src/core/devices/passages.h \
	src/core/devices/sensor.c src/core/devices/sensor.h \
	src/core/devices/signal.c src/core/devices/signal.h \
	src/core/devices/thruster.c src/core/devices/thruster.h \
	src/core/energy.c \
	src/core/execution.h \
	src/core/fire/air.c src/core/fire/air.h \
	src/core/fire/classic_fire.c src/core/fire/classic_fire.h \
	src/core/fire/fire.c src/core/fire/fire.h \
	src/core/fire/haze.c src/core/fire/haze.h \
	src/core/fire/noise.c src/core/fire/noise.h \
	src/core/fire/raster.h \
	src/core/fire/row.h \
	src/core/forces.c src/core/forces.h \
	src/core/gas/barriers.c src/core/gas/barriers.h \
	src/core/gas/bouncing.c src/core/gas/bouncing.h \
	src/core/gas/casting.c src/core/gas/casting.h \
	src/core/gas/coarsening.c src/core/gas/coarsening.h \
	src/core/gas/flight.c src/core/gas/flight.h \
	src/core/gas/gas.c src/core/gas/gas.h \
	src/core/gas/molecules.h \
	src/core/gas/sources.c src/core/gas/sources.h \
	src/core/gas/state.h \
	src/core/gas/surfaces.c src/core/gas/surfaces.h \
	src/core/gas/yielding.h \
	src/core/geometry/box_axes.h \
	src/core/geometry/convex_parts.c src/core/geometry/convex_parts.h \
	src/core/geometry/curve.c src/core/geometry/curve.h \
	src/core/geometry/hull.c src/core/geometry/hull.h \
	src/core/geometry/manifold.c src/core/geometry/manifold.h \
	src/core/geometry/outline.c src/core/geometry/outline.h \
	src/core/geometry/separating_axis.h \
	src/core/geometry/shards.c src/core/geometry/shards.h \
	src/core/geometry/time_of_impact.c src/core/geometry/time_of_impact.h \
	src/core/geometry/vec.h \
	src/core/geometry/vec_lanes.h \
	src/core/joints/constraint.h \
	src/core/joints/coupling.c src/core/joints/coupling.h \
	src/core/joints/gear.c \
	src/core/joints/grab.c \
	src/core/joints/hinge.c \
	src/core/joints/joint.c src/core/joints/joint.h \
	src/core/joints/motor.c \
	src/core/joints/rod.c \
	src/core/joints/rope.c \
	src/core/joints/slider.c \
	src/core/joints/spring.c \
	src/core/joints/tackle.c src/core/joints/tackle.h \
	src/core/joints/weld.c \
	src/core/joints/wheel.c \
	src/core/liquid/boundary.c src/core/liquid/boundary.h \
	src/core/liquid/cells.c src/core/liquid/cells.h \
	src/core/liquid/coupling.c src/core/liquid/coupling.h \
	src/core/liquid/drops.c src/core/liquid/drops.h \
	src/core/liquid/field.c src/core/liquid/field.h \
	src/core/liquid/kernel.h \
	src/core/liquid/layering.c src/core/liquid/layering.h \
	src/core/liquid/liquid.c src/core/liquid/liquid.h \
	src/core/liquid/loosening.c src/core/liquid/loosening.h \
	src/core/liquid/pace.c src/core/liquid/pace.h \
	src/core/liquid/passes.c src/core/liquid/passes.h \
	src/core/liquid/pools.c src/core/liquid/pools.h \
	src/core/liquid/solids.c src/core/liquid/solids.h \
	src/core/liquid/sph.h \
	src/core/liquid/swimming.c src/core/liquid/swimming.h \
	src/core/liquid/transfer.c src/core/liquid/transfer.h \
	src/core/liquid/waking.c src/core/liquid/waking.h \
	src/core/load.h \
	src/core/material.h \
	src/core/matter/breaking.c \
	src/core/matter/burning.c \
	src/core/matter/bursting.c \
	src/core/matter/changes.c \
	src/core/matter/conduction.c \
	src/core/matter/explosions.c \
	src/core/matter/flames.c \
	src/core/matter/heat.c \
	src/core/matter/matter.c src/core/matter/matter.h \
	src/core/matter/parting.c \
	src/core/matter/rules.h \
	src/core/matter/snapping.c src/core/matter/snapping.h \
	src/core/matter/table.c src/core/matter/table.h \
	src/core/moments.c src/core/moments.h \
	src/core/parallel/lanes.h \
	src/core/parallel/lanes_avx2.h \
	src/core/parallel/lanes_portable.h \
	src/core/parallel/width.h \
	src/core/parallel/workers.c src/core/parallel/workers.h \
	src/core/particles.c src/core/particles.h \
	src/core/pieces.h \
	src/core/profile.c src/core/profile.h \
	src/core/queries.c src/core/queries.h \
	src/core/random.c src/core/random.h \
	src/core/rolling.c src/core/rolling.h \
	src/core/shapes.c src/core/shapes.h \
	src/core/slices.c src/core/slices.h \
	src/core/solver/approach.h \
	src/core/solver/attraction.c src/core/solver/attraction.h \
	src/core/solver/bands.c src/core/solver/bands.h \
	src/core/solver/beam_loads.c src/core/solver/beam_loads.h \
	src/core/solver/body_lanes.h \
	src/core/solver/bounce_pairs.h \
	src/core/solver/classic.c src/core/solver/classic.h \
	src/core/solver/coloring.h \
	src/core/solver/contact_cache.h \
	src/core/solver/contact_solver.h \
	src/core/solver/contacts.c src/core/solver/contacts.h \
	src/core/solver/couplings.c src/core/solver/couplings.h \
	src/core/solver/curved_contacts.c src/core/solver/curved_contacts.h \
	src/core/solver/detection.c src/core/solver/detection.h \
	src/core/solver/direct.c src/core/solver/direct.h \
	src/core/solver/equations.c src/core/solver/equations.h \
	src/core/solver/impact.h \
	src/core/solver/impact_queue.c src/core/solver/impact_queue.h \
	src/core/solver/impacts.c src/core/solver/impacts.h \
	src/core/solver/integrate.h \
	src/core/solver/islands.c src/core/solver/islands.h \
	src/core/solver/jacobians.h \
	src/core/solver/jams.c src/core/solver/jams.h \
	src/core/solver/joint_batches.c src/core/solver/joint_batches.h \
	src/core/solver/joint_graph.c src/core/solver/joint_graph.h \
	src/core/solver/mechanisms.c src/core/solver/mechanisms.h \
	src/core/solver/motors.c src/core/solver/motors.h \
	src/core/solver/narrow.c src/core/solver/narrow.h \
	src/core/solver/pace.c src/core/solver/pace.h \
	src/core/solver/paths.c src/core/solver/paths.h \
	src/core/solver/response.c src/core/solver/response.h \
	src/core/solver/scale.h \
	src/core/solver/skyline.c src/core/solver/skyline.h \
	src/core/solver/solver.c src/core/solver/solver.h \
	src/core/solver/states.c src/core/solver/states.h \
	src/core/solver/strain.c src/core/solver/strain.h \
	src/core/solver/subdivision.c src/core/solver/subdivision.h \
	src/core/solver/substeps.c src/core/solver/substeps.h \
	src/core/solver/sweep.c src/core/solver/sweep.h \
	src/core/solver/transfer.h \
	src/core/solver/workspace.h \
	src/core/splitting.c src/core/splitting.h \
	src/core/step.c \
	src/core/stores.c \
	src/core/stretch.c src/core/stretch.h \
	src/core/structures/brush.c src/core/structures/brush.h \
	src/core/structures/chain.c src/core/structures/chain.h \
	src/core/structures/crowd.c src/core/structures/crowd.h \
	src/core/structures/jelly.c src/core/structures/jelly.h \
	src/core/structures/net.c src/core/structures/net.h \
	src/core/structures/stack.c src/core/structures/stack.h \
	src/core/trails.c src/core/trails.h \
	src/core/turns.c src/core/turns.h \
	src/core/union_find.h \
	src/core/world.c src/core/world.h \
	src/core/world_def.h \
	src/draw/backdrop.c src/draw/backdrop.h \
	src/draw/button_bar.c src/draw/button_bar.h \
	src/draw/camera.h \
	src/draw/canvas.c src/draw/canvas.h \
	src/draw/encoder.c src/draw/encoder.h \
	src/draw/false_colors.c src/draw/false_colors.h \
	src/draw/figures.c src/draw/figures.h \
	src/draw/flames.c src/draw/flames.h \
	src/draw/heaps.c src/draw/heaps.h \
	src/draw/ink.c src/draw/ink.h \
	src/draw/lettering.c src/draw/lettering.h \
	src/draw/palette.c src/draw/palette.h \
	src/draw/patchwork.c src/draw/patchwork.h \
	src/draw/solids.c src/draw/solids.h \
	src/draw/tiles.c src/draw/tiles.h \
	src/draw/view.c src/draw/view.h \
	src/draw/view_bodies.c \
	src/draw/view_breeze.c src/draw/view_breeze.h \
	src/draw/view_colors.c \
	src/draw/view_false_colors.c src/draw/view_false_colors.h \
	src/draw/view_gas.c src/draw/view_gas.h \
	src/draw/view_gears.c src/draw/view_gears.h \
	src/draw/view_haze.c \
	src/draw/view_lines.c src/draw/view_lines.h \
	src/draw/view_liquid.c \
	src/draw/view_patches.c src/draw/view_patches.h \
	src/draw/view_ropes.c src/draw/view_ropes.h \
	src/draw/view_surfaces.c src/draw/view_surfaces.h \
	src/editor/again.c src/editor/again.h \
	src/editor/arranging.c src/editor/arranging.h \
	src/editor/body_table.h \
	src/editor/build_commands.c \
	src/editor/carrying.c src/editor/carrying.h \
	src/editor/changes.c src/editor/changes.h \
	src/editor/commands.c src/editor/commands.h \
	src/editor/contents.c src/editor/contents.h \
	src/editor/dials.c \
	src/editor/document.c src/editor/document.h \
	src/editor/editor.c src/editor/editor.h \
	src/editor/edits.c src/editor/edits.h \
	src/editor/guides.c \
	src/editor/hand.c src/editor/hand.h \
	src/editor/highlights.c src/editor/highlights.h \
	src/editor/importing.c src/editor/importing.h \
	src/editor/input.c \
	src/editor/joining.c src/editor/joining.h \
	src/editor/marking.c src/editor/marking.h \
	src/editor/members.c src/editor/members.h \
	src/editor/meters.c src/editor/meters.h \
	src/editor/motors.c src/editor/motors.h \
	src/editor/namer.c src/editor/namer.h \
	src/editor/naming.c src/editor/naming.h \
	src/editor/nudging.c src/editor/nudging.h \
	src/editor/palette.c \
	src/editor/panels.h \
	src/editor/parts.c src/editor/parts.h \
	src/editor/pasting.c src/editor/pasting.h \
	src/editor/picking.c src/editor/picking.h \
	src/editor/plots.c src/editor/plots.h \
	src/editor/pots.c src/editor/pots.h \
	src/editor/prompt.c src/editor/prompt.h \
	src/editor/screen.c \
	src/editor/selection.c src/editor/selection.h \
	src/editor/sharing.c \
	src/editor/sheet.c \
	src/editor/sheet_rows.c src/editor/sheet_rows.h \
	src/editor/sheet_view.c \
	src/editor/shelf.c \
	src/editor/snapshots.c src/editor/snapshots.h \
	src/editor/toolbar.c \
	src/editor/tools/blast.c \
	src/editor/tools/cut.c \
	src/editor/tools/erase.c \
	src/editor/tools/grab.c \
	src/editor/tools/heat.c \
	src/editor/tools/outline.c src/editor/tools/outline.h \
	src/editor/tools/pan.c \
	src/editor/tools/part.c \
	src/editor/tools/placing.c src/editor/tools/placing.h \
	src/editor/tools/plot.c \
	src/editor/tools/pour.c \
	src/editor/tools/pulley.c \
	src/editor/tools/ruler.c \
	src/editor/tools/select.c \
	src/editor/tools/tool.c src/editor/tools/tool.h \
	src/editor/tools/toolbox.c src/editor/tools/toolbox.h \
	src/editor/tools/wire.c src/editor/tools/wire.h \
	src/editor/tray.c src/editor/tray.h \
	src/editor/twins.c src/editor/twins.h \
	src/editor/viewpoint.c src/editor/viewpoint.h \
	src/editor/wiring.c src/editor/wiring.h \
	src/files/atomic_file.c src/files/atomic_file.h \
	src/files/backup.c src/files/backup.h \
	src/files/cast.c \
	src/files/destination.c src/files/destination.h \
	src/files/drafts.c src/files/drafts.h \
	src/files/examples.c src/files/examples.h \
	src/files/known_builds.c src/files/known_builds.h \
	src/files/outlet.c src/files/outlet.h \
	src/files/permissions.c src/files/permissions.h \
	src/files/progress.c src/files/progress.h \
	src/files/recorder.c src/files/recorder.h \
	src/files/scene_file.c src/files/scene_file.h \
	src/files/scores.c src/files/scores.h \
	src/files/state.c src/files/state.h \
	src/files/trace.c src/files/trace.h \
	src/format/built_in.c src/format/built_in.h \
	src/format/comments.c src/format/comments.h \
	src/format/ini.c src/format/ini.h \
	src/format/overrides.c src/format/overrides.h \
	src/format/scene_read.c \
	src/format/scene_text.h \
	src/format/scene_write.c \
	src/format/shared_line.c src/format/shared_line.h \
	src/format/summary.c \
	src/format/world_check.c src/format/world_check.h \
	src/kinds/arc.c \
	src/kinds/ball.c \
	src/kinds/box.c \
	src/kinds/button.c \
	src/kinds/counter.c \
	src/kinds/crowd.c \
	src/kinds/drain.c \
	src/kinds/drop.c \
	src/kinds/emitter.c \
	src/kinds/fire.c \
	src/kinds/flame.c \
	src/kinds/gas.c \
	src/kinds/gate.c \
	src/kinds/gear.c \
	src/kinds/goal.c src/kinds/goal.h \
	src/kinds/hinge.c \
	src/kinds/jelly.c \
	src/kinds/kind.h \
	src/kinds/label.c \
	src/kinds/lamp.c \
	src/kinds/links.c src/kinds/links.h \
	src/kinds/liquid.c \
	src/kinds/material.c src/kinds/material.h \
	src/kinds/meter.c \
	src/kinds/molecule.c \
	src/kinds/net.c \
	src/kinds/picture.c src/kinds/picture.h \
	src/kinds/plot.c src/kinds/plot.h \
	src/kinds/polygon.c \
	src/kinds/rod.c \
	src/kinds/rope.c \
	src/kinds/sensor.c \
	src/kinds/settings.h \
	src/kinds/slider.c \
	src/kinds/spring.c \
	src/kinds/stack.c \
	src/kinds/support/assembly_section.c src/kinds/support/assembly_section.h \
	src/kinds/support/axles.c src/kinds/support/axles.h \
	src/kinds/support/body_section.c src/kinds/support/body_section.h \
	src/kinds/support/builder.c src/kinds/support/builder.h \
	src/kinds/support/census.c src/kinds/support/census.h \
	src/kinds/support/describer.c src/kinds/support/describer.h \
	src/kinds/support/device_section.c src/kinds/support/device_section.h \
	src/kinds/support/drop_section.h \
	src/kinds/support/filter_section.c src/kinds/support/filter_section.h \
	src/kinds/support/joint_section.c src/kinds/support/joint_section.h \
	src/kinds/support/keys.h \
	src/kinds/support/names.c src/kinds/support/names.h \
	src/kinds/support/outline_text.c src/kinds/support/outline_text.h \
	src/kinds/support/placement.h \
	src/kinds/support/profile_text.c src/kinds/support/profile_text.h \
	src/kinds/support/quantities.c src/kinds/support/quantities.h \
	src/kinds/support/renaming.h \
	src/kinds/support/roster.c src/kinds/support/roster.h \
	src/kinds/support/section.c src/kinds/support/section.h \
	src/kinds/support/series.c src/kinds/support/series.h \
	src/kinds/support/sheaves.c src/kinds/support/sheaves.h \
	src/kinds/support/signal_section.c src/kinds/support/signal_section.h \
	src/kinds/support/stores.c src/kinds/support/stores.h \
	src/kinds/table.c src/kinds/table.h \
	src/kinds/terms.c src/kinds/terms.h \
	src/kinds/things.c src/kinds/things.h \
	src/kinds/thruster.c \
	src/kinds/timer.c \
	src/kinds/wall.c \
	src/kinds/weld.c \
	src/kinds/wheel.c \
	src/kinds/world.c \
	src/scenes/catalog.c src/scenes/catalog.h \
	src/scenes/classroom/chaos.c \
	src/scenes/classroom/cradle.c \
	src/scenes/classroom/galton.c \
	src/scenes/classroom/gas.c \
	src/scenes/classroom/orbits.c \
	src/scenes/games/arcade.c src/scenes/games/arcade.h \
	src/scenes/games/artillery/artillery.c \
	src/scenes/games/artillery/gunner.c src/scenes/games/artillery/gunner.h \
	src/scenes/games/artillery/land.c src/scenes/games/artillery/land.h \
	src/scenes/games/billiards/billiards.c \
	src/scenes/games/billiards/eight_ball.c src/scenes/games/billiards/eight_ball.h \
	src/scenes/games/billiards/table.c src/scenes/games/billiards/table.h \
	src/scenes/games/breakout/breakout.c \
	src/scenes/games/breakout/bricks.c src/scenes/games/breakout/bricks.h \
	src/scenes/games/levels/drive.c \
	src/scenes/games/levels/lander.c \
	src/scenes/games/levels/level.c src/scenes/games/levels/level.h \
	src/scenes/games/levels/level_view.c \
	src/scenes/games/levels/pilot.c \
	src/scenes/games/levels/pinball.c \
	src/scenes/games/levels/referee.c src/scenes/games/levels/referee.h \
	src/scenes/games/levels/siege.c \
	src/scenes/games/levels/sling.c \
	src/scenes/games/levels/vehicle.c \
	src/scenes/games/missiles.c src/scenes/games/missiles.h \
	src/scenes/games/platform/builder.c \
	src/scenes/games/platform/courses.c src/scenes/games/platform/courses.h \
	src/scenes/games/platform/hero.c src/scenes/games/platform/hero.h \
	src/scenes/games/platform/platform.c \
	src/scenes/games/puzzles/contraption.c src/scenes/games/puzzles/contraption.h \
	src/scenes/games/puzzles/puzzle.h \
	src/scenes/games/puzzles/puzzle_view.c \
	src/scenes/games/puzzles/puzzles.c \
	src/scenes/games/puzzles/setup.c \
	src/scenes/games/scenery.c src/scenes/games/scenery.h \
	src/scenes/learn/collision_pages.c \
	src/scenes/learn/control_pages.c \
	src/scenes/learn/fire_pages.c \
	src/scenes/learn/learn.c \
	src/scenes/learn/machine_pages.c \
	src/scenes/learn/motion_pages.c \
	src/scenes/learn/page.c src/scenes/learn/page.h \
	src/scenes/sandbox/balls.c \
	src/scenes/sandbox/file.c \
	src/scenes/sandbox/sandbox.c src/scenes/sandbox/sandbox.h \
	src/scenes/sandbox/workshop.c \
	src/scenes/scene.h \
	src/scenes/stage/editing.c \
	src/scenes/stage/framing.c \
	src/scenes/stage/game.c src/scenes/stage/game.h \
	src/scenes/stage/game_cards.c \
	src/scenes/stage/hud.c \
	src/scenes/stage/inspector.c src/scenes/stage/inspector.h \
	src/scenes/stage/key_lists.c \
	src/scenes/stage/keys.c \
	src/scenes/stage/loaded_file.h \
	src/scenes/stage/menu.c src/scenes/stage/menu.h \
	src/scenes/stage/menu_preview.c \
	src/scenes/stage/menu_view.c \
	src/scenes/stage/notice.c \
	src/scenes/stage/opening.c \
	src/scenes/stage/picture.c \
	src/scenes/stage/rewind.c \
	src/scenes/stage/rounds.c \
	src/scenes/stage/scene_keys.c \
	src/scenes/stage/stage.c src/scenes/stage/stage.h \
	src/scenes/stage/steering.c src/scenes/stage/steering.h \
	src/scenes/stage/stepping.c \
	src/scenes/stage/workspaces.c src/scenes/stage/workspaces.h \
	src/scenes/stage/world_keys.c src/scenes/stage/world_keys.h \
	src/scenes/toys/alchemy.c \
	src/scenes/toys/ansi_reader.c src/scenes/toys/ansi_reader.h \
	src/scenes/toys/bonfire.c \
	src/scenes/toys/campfire.c \
	src/scenes/toys/candle.c \
	src/scenes/toys/cloth.c \
	src/scenes/toys/fire.c \
	src/scenes/toys/fireworks.c \
	src/scenes/toys/smoke.c \
	src/scenes/toys/steam.c \
	src/scenes/toys/text.c \
	src/scenes/toys/water.c \
	src/scenes/toys/waterfall.c \
	src/scenes/toys/weather.c src/scenes/toys/weather.h \
	src/scenes/toys/wick.c src/scenes/toys/wick.h \
	src/settings/stage_options.c src/settings/stage_options.h \
	src/term/abilities.c src/term/abilities.h \
	src/term/curses_painter.c \
	src/term/decoder.c src/term/decoder.h \
	src/term/direct_painter.c \
	src/term/keyboard.c src/term/keyboard.h \
	src/term/limiter.c src/term/limiter.h \
	src/term/link.c src/term/link.h \
	src/term/painter.h \
	src/term/reports.c src/term/reports.h \
	src/term/signals.c src/term/signals.h \
	src/term/terminal.c src/term/terminal.h

# These scene files are built in, so that the games and the workshop need no installing.
built_in = \
	data/parts/balloon.ini \
	data/parts/boat.ini \
	data/parts/boiler.ini \
	data/parts/cannon.ini \
	data/parts/car.ini \
	data/parts/catapult.ini \
	data/parts/fan.ini \
	data/parts/flipper.ini \
	data/parts/plunger.ini \
	data/parts/ragdoll.ini \
	data/parts/rocket.ini \
	data/parts/scoreboard.ini \
	data/parts/seesaw.ini \
	data/parts/winch.ini \
	data/levels/puzzles/01-ramp.ini \
	data/levels/puzzles/02-turn.ini \
	data/levels/puzzles/03-zigzag.ini \
	data/levels/puzzles/04-mallet.ini \
	data/levels/puzzles/05-wrecker.ini \
	data/levels/puzzles/06-seesaw.ini \
	data/levels/puzzles/07-hurdles.ini \
	data/levels/puzzles/08-dominoes.ini \
	data/levels/puzzles/09-uphill.ini \
	data/levels/puzzles/10-airmail.ini \
	data/levels/puzzles/11-windmill.ini \
	data/levels/puzzles/12-counterweight.ini \
	data/levels/puzzles/13-crossing.ini \
	data/levels/puzzles/14-fuse.ini \
	data/levels/puzzles/15-torch.ini \
	data/levels/puzzles/16-duck.ini \
	data/levels/puzzles/17-eureka.ini \
	data/levels/puzzles/18-idlers.ini \
	data/levels/puzzles/19-which-way.ini \
	data/levels/puzzles/20-catch.ini \
	data/levels/puzzles/21-lift.ini \
	data/levels/puzzles/22-cork.ini \
	data/levels/puzzles/23-jet.ini \
	data/levels/puzzles/24-finale.ini \
	data/levels/steam/engine.ini \
	data/levels/drive/01-meadow.ini \
	data/levels/drive/02-hills.ini \
	data/levels/drive/03-seesaws.ini \
	data/levels/drive/04-rope-bridges.ini \
	data/levels/drive/05-fords.ini \
	data/levels/drive/06-log-yard.ini \
	data/levels/drive/07-leap.ini \
	data/levels/drive/08-glacier.ini \
	data/levels/drive/09-wildfire.ini \
	data/levels/drive/10-long-haul.ini \
	data/levels/drive/11-endless.ini \
	data/levels/lander/01-plain.ini \
	data/levels/lander/02-crater.ini \
	data/levels/lander/03-summit.ini \
	data/levels/lander/04-ledge.ini \
	data/levels/lander/05-crate.ini \
	data/levels/lander/06-shaft.ini \
	data/levels/lander/07-cave.ini \
	data/levels/lander/08-ridge-crate.ini \
	data/levels/lander/09-over-and-under.ini \
	data/levels/lander/10-cave-crate.ini \
	data/levels/pinball/01-saucer.ini \
	data/levels/pinball/02-volcano.ini \
	data/levels/pinball/03-millpond.ini \
	data/levels/siege/01-first-stone.ini \
	data/levels/siege/02-tall-tower.ini \
	data/levels/siege/03-glasshouse.ini \
	data/levels/siege/04-over-the-wall.ini \
	data/levels/siege/05-dominoes.ini \
	data/levels/siege/06-timber-hall.ini \
	data/levels/siege/07-powder-keg.ini \
	data/levels/siege/08-bunker.ini \
	data/levels/siege/09-hanging-rock.ini \
	data/levels/siege/10-ice-dam.ini \
	data/levels/siege/11-ice-stilts.ini \
	data/levels/siege/12-avalanche.ini \
	data/levels/siege/13-seesaw.ini \
	data/levels/siege/14-rope-bridge.ini \
	data/levels/siege/15-cauldron.ini \
	data/levels/siege/16-citadel.ini

nodist_libkinetty_a_SOURCES = built_ins.c
built_ins.c: $(srcdir)/data/embed.sh $(built_in) Makefile
	$(AM_V_GEN)(cd $(srcdir) && $(SHELL) data/embed.sh $(built_in)) >$@.new && mv $@.new $@

if HAVE_GIF
libkinetty_a_SOURCES += src/files/gif.c
endif

# It holds the prefix, which a new configure may change.
src/files/examples.$(OBJEXT): Makefile

# man looks in section 5 before 6, so without the link in 1, `man kinetty` shows the file format.
dist_man_MANS = man/kinetty.1 man/kinetty.6 man/kinetty.5

bashcompletiondir = $(datadir)/bash-completion/completions
zshcompletiondir = $(datadir)/zsh/site-functions
fishcompletiondir = $(datadir)/fish/vendor_completions.d
dist_bashcompletion_DATA = data/completions/kinetty
dist_zshcompletion_DATA = data/completions/_kinetty
dist_fishcompletion_DATA = data/completions/kinetty.fish

examplesdir = $(pkgdatadir)/examples
dist_examples_DATA = \
	data/examples/adder.ini \
	data/examples/airtrack.ini \
	data/examples/atwood.ini \
	data/examples/boyle.ini \
	data/examples/bridge.ini \
	data/examples/buoyancy.ini \
	data/examples/cannon.ini \
	data/examples/car.ini \
	data/examples/catapult.ini \
	data/examples/city.ini \
	data/examples/clock.ini \
	data/examples/collisions.ini \
	data/examples/contraption.ini \
	data/examples/crane.ini \
	data/examples/dam.ini \
	data/examples/dambreak.ini \
	data/examples/dominoes.ini \
	data/examples/engine.ini \
	data/examples/foundry.ini \
	data/examples/fountain.ini \
	data/examples/furnace.ini \
	data/examples/fuse.ini \
	data/examples/geyser.ini \
	data/examples/hourglass.ini \
	data/examples/housefire.ini \
	data/examples/icebergs.ini \
	data/examples/incline.ini \
	data/examples/jelly.ini \
	data/examples/kepler.ini \
	data/examples/kettle.ini \
	data/examples/lavalamp.ini \
	data/examples/loop.ini \
	data/examples/marbles.ini \
	data/examples/mill.ini \
	data/examples/mixing.ini \
	data/examples/pachinko.ini \
	data/examples/parachute.ini \
	data/examples/pendulums.ini \
	data/examples/press.ini \
	data/examples/projectile.ini \
	data/examples/race.ini \
	data/examples/ragdoll.ini \
	data/examples/resonance.ini \
	data/examples/rocket.ini \
	data/examples/sailboat.ini \
	data/examples/seesaw.ini \
	data/examples/sorter.ini \
	data/examples/trebuchet.ini \
	data/examples/truss.ini \
	data/examples/volcano.ini \
	data/examples/walker.ini \
	data/examples/windmill.ini \
	data/examples/wrecking.ini

if HAVE_AVX2
noinst_LIBRARIES += libavx2.a
libavx2_a_SOURCES = $(wide_sources)
libavx2_a_CFLAGS = $(AM_CFLAGS) $(AVX2_CFLAGS) -DLANES_AVX2
libkinetty_a_LIBADD = $(libavx2_a_OBJECTS)
endif

TEST_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/tests \
	-DPROGRAM='"$(abs_builddir)/kinetty$(EXEEXT)"' -DSOURCE_DIR='"$(abs_srcdir)"'

# These have no quick tests.
long_suites = tests/soak/test_even.c tests/soak/test_odd.c

# Each file is one of automake's tests, with its own log. They start in this order, so the
# terminal's, which mostly wait, and the scenes', which take longest, come first.
suites = \
	tests/term/test_decoder.c \
	tests/term/test_everywhere.c \
	tests/term/test_leaving.c \
	tests/term/test_limiter.c \
	tests/term/test_painters.c \
	tests/term/test_playing.c \
	tests/term/test_reports.c \
	tests/scenes/test_false_colors.c \
	tests/scenes/test_steam.c \
	tests/scenes/test_every_scene.c \
	tests/scenes/test_games.c \
	tests/scenes/test_lander.c \
	tests/scenes/test_levels.c \
	tests/scenes/test_no_easy_wins.c \
	tests/scenes/test_pinball.c \
	tests/scenes/test_puzzles.c \
	tests/scenes/test_menu.c \
	tests/scenes/test_sandbox.c \
	tests/scenes/test_steering.c \
	tests/scenes/test_text.c \
	tests/scenes/test_toys.c \
	tests/app/test_command_line.c \
	tests/app/test_duty.c \
	tests/app/test_hard_worlds.c \
	tests/app/test_keeping_work.c \
	tests/app/test_manuals.c \
	tests/app/test_outputs.c \
	tests/app/test_sharing.c \
	tests/app/test_showing.c \
	tests/core/test_strength.c \
	tests/core/test_pieces.c \
	tests/core/test_profiles.c \
	tests/core/test_atmosphere.c \
	tests/core/test_gas.c \
	tests/core/test_signals.c \
	tests/core/test_surfaces.c \
	tests/core/test_gears.c \
	tests/core/test_bands.c \
	tests/core/test_broad_phase.c \
	tests/core/test_classic.c \
	tests/core/test_determinism.c \
	tests/core/test_energy.c \
	tests/core/test_extremes.c \
	tests/core/test_fast_bodies.c \
	tests/core/test_fire.c \
	tests/core/test_forces.c \
	tests/core/test_impact_queue.c \
	tests/core/test_impacts.c \
	tests/core/test_any_size.c \
	tests/core/test_mechanisms.c \
	tests/core/test_joints.c \
	tests/core/test_liquids.c \
	tests/core/test_making_room.c \
	tests/core/test_water.c \
	tests/core/test_materials.c \
	tests/core/test_matter_at_any_size.c \
	tests/core/test_motion.c \
	tests/core/test_properties.c \
	tests/core/test_queries.c \
	tests/core/test_resting.c \
	tests/core/test_rolling.c \
	tests/core/test_shapes.c \
	tests/core/test_shortcuts.c \
	tests/core/test_splitting.c \
	tests/core/test_stretch.c \
	tests/core/test_swimming.c \
	tests/core/test_turning.c \
	tests/draw/test_patches.c \
	tests/draw/test_breeze.c \
	tests/draw/test_colors.c \
	tests/draw/test_encoder.c \
	tests/draw/test_solids.c \
	tests/editor/test_machines.c \
	tests/editor/test_building.c \
	tests/editor/test_document.c \
	tests/editor/test_in_a_terminal.c \
	tests/editor/test_first_machines.c \
	tests/editor/test_parts.c \
	tests/editor/test_pointing.c \
	tests/editor/test_sheet.c \
	tests/editor/test_time.c \
	tests/files/test_air_examples.c \
	tests/files/test_examples.c \
	tests/files/test_machine_examples.c \
	tests/files/test_recordings.c \
	tests/files/test_scene_file.c \
	tests/files/test_scores.c \
	tests/format/test_comments.c \
	tests/format/test_names.c \
	tests/format/test_notes.c \
	tests/format/test_saves.c \
	tests/format/test_versions.c \
	tests/format/test_world_check.c \
	tests/kinds/test_kinds.c \
	tests/kinds/test_labels.c \
	tests/released/test_release_1.c \
	tests/released/test_release_88198d0.c

tests_run_tests_CPPFLAGS = $(TEST_CPPFLAGS) $(CHECK_CFLAGS)
tests_run_tests_LDADD = $(LDADD) $(CHECK_LIBS)
tests_run_tests_SOURCES = \
	$(suites) \
	tests/bench/quality.c tests/bench/quality.h \
	tests/bench/workloads.c tests/bench/workloads.h \
	tests/format/scene_texts.c tests/format/scene_texts.h \
	tests/released/checks.c tests/released/checks.h \
	$(long_suites) tests/soak/soak.c tests/soak/soak.h \
	tests/support/building.c tests/support/building.h \
	tests/support/command.c tests/support/command.h \
	tests/support/pty.c tests/support/pty.h \
	tests/support/puzzling.c tests/support/puzzling.h \
	tests/support/screen.c tests/support/screen.h \
	tests/support/stages.c tests/support/stages.h \
	tests/support/test.c tests/support/test.h \
	tests/support/using.c tests/support/using.h \
	tests/support/worlds.c tests/support/worlds.h

# The benchmark is built with the tests, so that it keeps compiling.
check_PROGRAMS = tests/run-bench
TEST_EXTENSIONS = .c
C_LOG_COMPILER = tests/run-tests$(EXEEXT)
# Check's name for the tests to run in each suite: quick or long.
TEST_CASE = quick
AM_TESTS_ENVIRONMENT = CK_RUN_CASE=$(TEST_CASE); export CK_RUN_CASE;

if HAVE_TESTS
check_PROGRAMS += tests/run-tests
TESTS = $(suites)

check-local: check-TESTS
	@for file in $$(cd $(srcdir) && find tests -name 'test_*.c'); do \
		case ' $(suites) $(long_suites) ' in \
		*" $$file "*) ;; \
		*) echo "$$file is not among the suites in Makefile.am" >&2; exit 1 ;; \
		esac; \
	done
	@awk '/^100%: Checks: / { checks += $$3 } \
		END { print "100%: Checks: " checks ", Failures: 0, Errors: 0" }' $(TEST_LOGS) </dev/null

check-long: tests/run-tests$(EXEEXT)
	@long=$$(tests/run-tests --list-long) && \
		$(MAKE) $(AM_MAKEFLAGS) check TEST_CASE=long TESTS="$$long"
else
check-local check-long:
	@echo 'The tests need the packages check and libvterm-dev: install them and configure again.' >&2
	@false
endif

CLEANFILES = built_ins.c
bench_sources = tests/bench/bench.h tests/bench/frames.c tests/bench/main.c tests/bench/peer.h \
	tests/bench/physics.c tests/bench/quality.c tests/bench/workloads.c tests/support/pty.c
tests_run_bench_SOURCES = $(bench_sources)
tests_run_bench_CPPFLAGS = $(TEST_CPPFLAGS)
tests_run_bench_LDADD = $(LDADD)
if HAVE_PEER
tests_run_bench_SOURCES += tests/bench/peer.c
tests_run_bench_LDADD += -lchipmunk
else
tests_run_bench_SOURCES += tests/bench/no_peer.c
endif

# PART=physics, scale or frames runs one part; PART=soak is a long extra.
bench: kinetty$(EXEEXT) tests/run-bench$(EXEEXT)
	tests/run-bench $(PART)

# clang-tidy, one file a job, with the flags of this build.
tidy_files = $(kinetty_SOURCES) $(libkinetty_a_SOURCES) $(tests_run_tests_SOURCES) \
	$(bench_sources) tests/bench/peer.c
tidy:
	cd $(srcdir) && printf '%s\n' $(tidy_files) | grep '\.c$$' | sort -u | \
		xargs -P "$$(getconf _NPROCESSORS_ONLN)" -I FILE clang-tidy --quiet FILE -- \
		-Isrc -Itests $(DEFS) $(TEST_CPPFLAGS) $(CHECK_CFLAGS) -std=c11

# The README's gallery, from fixed seeds.
RECORD = KINETTY_EXAMPLES=$(srcdir)/data/examples ./kinetty$(EXEEXT) --headless --screensaver --seed 1
PICTURES = $(srcdir)/docs/pictures
pictures: kinetty$(EXEEXT)
	$(RECORD) steam --size 200x56 -f 12 --skip 7 -d 5 --record $(PICTURES)/steam.gif
	$(RECORD) housefire --size 104x28 -f 12 --skip 20 -d 10 --record $(PICTURES)/housefire.gif
	$(RECORD) city --size 119x28 -f 8 --skip 3 -d 18 --record $(PICTURES)/city.gif
	$(RECORD) contraption --size 104x28 -f 12 -d 12 --record $(PICTURES)/contraption.gif
	$(RECORD) campfire --size 104x28 -f 12 --skip 8 -d 5 --record $(PICTURES)/campfire.gif
	$(RECORD) water --size 104x28 -f 12 --skip 2 -d 8 --record $(PICTURES)/water.gif
	$(RECORD) siege --level 16 --size 104x28 -f 12 --skip 2 -d 11 --record $(PICTURES)/siege.gif
	$(RECORD) drive --level 4 --size 104x28 -f 12 --skip 4 -d 9 --record $(PICTURES)/drive.gif
	$(RECORD) bonfire --size 200x44 -f 20 --skip 3 -d 4 --record $(PICTURES)/bonfire.gif

# distcheck runs this on what it installed, from another folder.
installcheck-local:
	cd / && '$(bindir)/kinetty' hourglass --headless --steps 1
	test -f '$(mandir)/man6/kinetty.6' && test -f '$(mandir)/man5/kinetty.5'
	cd '$(mandir)' && test -f "$$(sed 's/^\.so //' man1/kinetty.1)"

EXTRA_DIST = $(built_in) data/embed.sh bootstrap NEWS README.md docs tests/released/1.0 \
	tests/released/88198d0 tests/released/facts.awk
.PHONY: bench check-long pictures tidy
