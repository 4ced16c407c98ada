// The sidebar's Exercises: the chosen course with its progress, handing in, and the way to the teacher's tools.

import { button, byId, element } from "../dom.ts";
import { UserError } from "../errors.ts";
import { strings } from "../i18n/index.ts";
import { notify, reportFailure } from "../notices.ts";
import { preferences, setPreferences, storedPupil } from "../preferences.ts";
import { download } from "../sharing/controls.ts";
import type { OpenScript } from "../storage/open-script.ts";
import { analysisWorker } from "../worker-client.ts";
import {
  allAnswerIds,
  allCourses,
  answerScript,
  type Course,
  hasSolutions,
  likeliestCourses,
  outlined,
  type OutlinedCourse,
  outlineOf,
  storedAnswers,
} from "./courses.ts";
import type { Progress } from "./progress.ts";
import { proseFragment } from "./prose.ts";
import type { TaskCard } from "./task-card.ts";

const SIGNS = { new: "", tried: "…", solved: "✓" };

/** Fills a menu with the courses, each by its title and, if it is a file, by that file's name. */
export async function listCourses(menu: HTMLSelectElement, courses: Course[], chosen: Course): Promise<void> {
  const option = async (course: Course) => {
    const { title } = await outlineOf(course.script).catch(() => ({ title: undefined }));
    const name = course.id && title !== course.script.name ? course.script.name : undefined;
    const label = [title, name, hasSolutions(course) && strings().withSolutions].filter(Boolean).join(" · ");
    return element("option", { value: course.key, selected: course.key === chosen.key }, label);
  };
  const options = await Promise.all(courses.map(option));
  const keyOf = (all: HTMLOptionElement[]) => JSON.stringify(all.map(({ value, text }) => [value, text]));
  // Replacing the options would close an open menu.
  if (keyOf(options) !== keyOf([...menu.options])) menu.replaceChildren(...options);
  menu.value = chosen.key;
}

export class ExerciseSection {
  private readonly menu = byId("course", HTMLSelectElement);
  private readonly pupil = byId("pupil", HTMLInputElement);
  /** What the list of exercises was last built from. */
  private listed = "";
  private shows = 0;

  constructor(
    private readonly openScript: OpenScript,
    private readonly card: TaskCard,
    private readonly progress: Progress,
  ) {
    this.menu.onchange = () => {
      setPreferences({ course: this.menu.value });
      reportFailure(this.enter());
    };
    this.pupil.value = storedPupil();
    // On a shared computer, the last pupil's name must not stay in another tab.
    addEventListener("storage", () => {
      if (this.pupil.value !== storedPupil()) this.pupil.value = storedPupil();
    });
    this.pupil.oninput = () => setPreferences({ pupil: this.pupil.value });
    byId("hand-in", HTMLFormElement).onsubmit = (event) => {
      event.preventDefault();
      reportFailure(this.handIn());
    };
    byId("new-pupil").onclick = () => reportFailure(this.clear());
    const chooser = byId("answers-file", HTMLInputElement);
    byId("continue").onclick = () => chooser.click();
    chooser.onchange = () => {
      const [file] = chooser.files ?? [];
      if (file) reportFailure(this.continueFrom(file));
      chooser.value = "";
    };
  }

  get chosen(): Course {
    const all = allCourses(this.openScript.store);
    return all.find(({ key }) => key === preferences.course) ?? (all[0] as Course);
  }

  /** Opens a course at the first exercise that is not solved. */
  async start(known: Course): Promise<void> {
    const course = await outlined(known);
    setPreferences({ course: course.key });
    await this.progress.update(course);
    const unsolved = this.progress.standings(course).findIndex((standing) => standing !== "solved");
    this.card.open(course, Math.max(unsolved, 0));
  }

  /** Shows the section, and checks the answers that have changed since it was last shown. */
  async enter(): Promise<void> {
    await this.show();
    await this.progress.update(await outlined(this.chosen));
  }

  async show(): Promise<void> {
    if (byId("exercises-section").hidden) return;
    const [{ chosen }, show] = [this, ++this.shows];
    for (const id of ["edit-course", "download-course"]) byId(id).hidden = !hasSolutions(chosen);
    byId("delete-course").hidden = !chosen.id;
    await listCourses(this.menu, allCourses(this.openScript.store), chosen);
    const course = await outlined(chosen);
    if (show === this.shows) this.list(course);
  }

  private list(course: OutlinedCourse): void {
    const { introduction, exercises } = course.outline;
    const [standings, { name }] = [this.progress.standings(course), this.openScript.script];
    // Rebuilding the list would take the focus from it.
    if (this.listed === (this.listed = [strings().tag, standings, name, course.key, course.script.text].join())) return;
    const focused = [...byId("exercise-list").querySelectorAll("button")].indexOf(document.activeElement as never);
    const openers = exercises.map((exercise, index) => {
      const [opener, standing] = [button("", () => this.card.open(course, index), "quiet"), standings[index] ?? "new"];
      const sign = element(
        "b",
        { className: standing, role: "img", ariaLabel: strings().standings[standing] },
        SIGNS[standing],
      );
      opener.append(element("small", {}, String(index + 1)), element("span", {}, exercise.title), sign);
      opener.ariaCurrent = String(answerScript(course, exercise, "").name === name);
      return opener;
    });
    const solved = standings.filter((standing) => standing === "solved").length;
    byId("course-introduction").replaceChildren(proseFragment(introduction));
    byId("solved").textContent = strings().solvedOf(solved, exercises.length);
    Object.assign(byId("solved-bar"), { max: exercises.length, value: solved });
    byId("exercise-list").replaceChildren(...openers.map((opener) => element("li", {}, opener)));
    openers[focused]?.focus({ preventScroll: true });
  }

  private async handIn(): Promise<void> {
    const [course, name] = [this.chosen, this.pupil.value.trim()];
    const answers = storedAnswers(this.openScript.store, course).map(({ exercise, code }) => ({ exercise, code }));
    if (answers.length === 0) return notify(strings().nothingToHandIn);
    const fileName = `${name} - ${course.folder}.json`;
    download(fileName, await analysisWorker.call("writeAnswers", { name, course: course.folder, answers }));
    notify(strings().handedIn(fileName, answers.length));
  }

  /** Takes the answers of a handed-in file. Those that were here may be another pupil's, and go to the trash. */
  private async continueFrom(file: File): Promise<void> {
    const { store } = this.openScript;
    const {
      name,
      course: folder,
      answers,
    } = await analysisWorker.call("readAnswers", await file.text(), preferences.language);
    const known = likeliestCourses(store).find((course) => course.folder === folder);
    if (!known) throw new UserError(strings().courseIsMissing(folder));
    const course = await outlined(known);
    const isInFile = ({ exercise }: { exercise: string }) => answers.some((own) => own.exercise === exercise);
    const own = storedAnswers(store, course);
    const isNewPupil = ![name, ""].includes(this.pupil.value.trim());
    const earlier = isNewPupil ? allAnswerIds(store) : own.map(({ id }) => id);
    const others = earlier.filter((id) => !own.some((old) => old.id === id && isInFile(old)));
    for (const id of others) store.remove(id);
    this.card.forget();
    const replaced = answers.filter(({ exercise: id, code }) => {
      const exercise = course.outline.exercises.find((own) => own.id === id);
      // An answer to an exercise that is gone is kept as a script.
      const script = exercise
        ? answerScript(course, exercise, code)
        : { name: `${folder}/${id}`, dialect: "logo" as const, text: code };
      return store.replace(script).trashId !== undefined;
    });
    setPreferences({ pupil: (this.pupil.value = name) });
    notify(strings().continued(name, answers.length, replaced.length + others.length));
    await this.start(course);
  }

  private async clear(): Promise<void> {
    const [course, { store }] = [await outlined(this.chosen), this.openScript];
    const ids = allAnswerIds(store);
    if (!confirm(strings().newPupilQuestion(ids.length))) return;
    for (const id of ids) store.remove(id);
    setPreferences({ pupil: (this.pupil.value = "") });
    this.card.forget();
    this.card.open(course, 0);
  }
}
