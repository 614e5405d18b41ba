// What web/extension/search.py writes.

export interface Section {
  url: string;
  kind: "Lesson" | "Workbook" | "Manual" | "Reference";
  page: string;
  heading: string;
  text: string;
  code: string;
}

/** A glossary entry. Its first name is the course's own, and `url` is where it is taught. */
export interface Term {
  names: string[];
  meaning: string;
  url: string;
}

export interface CourseText {
  sections: Section[];
  terms: Term[];
}

declare global {
  interface Window {
    COURSE_TEXT?: CourseText;
  }
}
