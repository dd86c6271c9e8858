import type { Concepts } from './concept';

/** What people see and touch: web, mobile and the command line. */
export const interfaceConcepts: Concepts = {
  components: {
    words: `component, ui, frontend, front end, screen, widget, props, jsx, tsx, react, vue, svelte, angular, swiftui,
      composable, jetpack compose, flutter, blazor, razor, erb, storybook`,
    cues: `page, button, modal, dialog, banner, badge, dropdown, menu, tab, panel, sidebar, tooltip, dashboard, card, toast,
      show, display, view, render, toggle, picker, chart, popup, drawer, carousel, icon`,
    needs: 'design system, accessibility, translation',
    often: 'styling, loading states, data fetching, UI tests, UI state',
  },
  'design system': {
    words: 'design system, component library, ui kit, shared component, primitive, design token, shadcn, mui, material',
    cues: 'button, modal, dialog, dropdown, picker',
  },
  styling: {
    words: `css, scss, tailwind, colour, color, spacing, theme, font, typography, hex, inline style, stylesheet, styling,
      dark mode, breakpoint, responsive, pixel, px, rem, z index, design token, animation`,
    cues: 'restyle, redesign, look, layout, highlight, red, green, blue, padding, margin, brand',
    often: 'design system, accessibility',
  },
  accessibility: {
    words: `accessibility, accessible, a11y, aria, screen reader, keyboard, focus, alt text, alt, contrast, wcag, label,
      semantic html, voiceover, talkback, content description, touch target, tap target, dynamic type, reduced motion`,
    cues: 'icon, modal, dialog, image, drag, menu',
  },
  translation: {
    words: `i18n, l10n, translation, translate, localization, localisation, localize, localise, locale, user facing string,
      user facing text, user visible, message catalog, message catalogue, gettext, plural, rtl, intl, wording, strings xml`,
    cues: 'text, label, message, copy, language, german, french, spanish, japanese, arabic, title, caption, format',
  },
  forms: {
    words: 'form, submit, form field, text field, checkbox, inline error, field error, formik, hook form',
    cues: 'enter, fill in, wizard, edit, input',
    needs: 'input validation, accessibility',
    often: 'components, translation',
  },
  'data fetching': {
    words: `data fetching, server state, react query, tanstack, usequery, usemutation, swr, rtk query, query key, useeffect,
      generated client, api client, loader, optimistic update`,
    cues: 'load, refresh, fetch',
    needs: 'loading states',
  },
  'loading states': {
    words: 'loading, spinner, skeleton, empty state, error state, error boundary, suspense, blank screen',
  },
  'UI state': {
    words: `state management, global state, local state, redux, zustand, pinia, vuex, mobx, usestate, viewmodel, view model,
      stateflow, bloc, local storage, localstorage, search param, hook`,
    cues: 'remember, selection, selected, across pages',
  },
  'UI tests': {
    words: `testing library, getbyrole, test id, testid, snapshot test, playwright, cypress, espresso, xcuitest, e2e,
      end to end, selector, visual regression, story, capybara`,
  },
  'page weight': {
    words:
      'bundle, bundle size, lazy load, code splitting, dynamic import, tree shaking, web vitals, virtualize, image, webp',
    cues: 'chart, gallery, video, editor, map',
  },
  'mobile apps': {
    words: `ios, android, mobile, app store, main thread, ui thread, mainactor, offline, deep link, battery,
      runtime permission, react native`,
    often: 'components, API compatibility',
  },
  analytics: {
    words: 'analytics, tracking, track event, segment, amplitude, mixpanel, funnel, telemetry',
    cues: 'track, how many users, click, conversion',
    needs: 'personal data',
  },
  'command line': {
    words:
      'cli, command line, subcommand, stdout, stderr, exit code, exit status, argv, help text, cobra, clap, argparse',
    cues: 'command, script',
    often: 'documentation, error handling',
  },
};
